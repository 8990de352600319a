package format

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"satisfactory/protocol"
)

// path is where a reader is, written as in "shifts[12].employee".
type path []pathStep

type pathStep struct {
	name  string
	index int // -1 for a name
}

func (p *path) push(name string)    { *p = append(*p, pathStep{name: name, index: -1}) }
func (p *path) pushIndex(index int) { *p = append(*p, pathStep{index: index}) }
func (p *path) pop()                { *p = (*p)[:len(*p)-1] }

func (p path) String() string {
	var text strings.Builder
	for i, step := range p {
		if step.index >= 0 {
			text.WriteString("[" + strconv.Itoa(step.index) + "]")
			continue
		}
		if i > 0 {
			text.WriteByte('.')
		}
		text.WriteString(excerpt([]byte(step.name)))
	}
	return text.String()
}

// parentPath drops the last step of a written path.
func parentPath(written string) string { return written[:max(0, strings.LastIndexAny(written, ".["))] }

// numberLines puts faults in the order of the text and gives each its line.
func numberLines(data []byte, faults []fault) []protocol.Issue {
	slices.SortStableFunc(faults, func(a, b fault) int { return cmp.Compare(a.offset, b.offset) })
	var issues []protocol.Issue
	line, counted := 1, int64(0)
	for _, f := range faults {
		offset := min(max(f.offset, 0), int64(len(data)))
		line, counted = line+bytes.Count(data[counted:offset], []byte("\n")), offset
		f.Line = line
		issues = append(issues, f.Issue)
	}
	return issues
}

// locate finds each issue's path in the valid JSON value that starts at base, or the nearest thing around it.
func locate(data []byte, base int64, issues []protocol.Issue) []fault {
	if len(issues) == 0 {
		return nil
	}
	const notFound = -1
	offsets := map[string]int64{"": 0}
	for _, issue := range issues {
		for at := issue.Path; at != ""; at = parentPath(at) {
			offsets[at] = notFound
		}
	}
	r := newReader(data[base:])
	var walk func(at string)
	walk = func(at string) {
		if _, wanted := offsets[at]; !wanted {
			r.ok(r.dec.SkipValue())
			return
		}
		next := r.dec.PeekKind()
		rest := r.data[r.dec.InputOffset():]
		offsets[at] = int64(len(r.data) - len(bytes.TrimLeft(rest, " \t\r\n:,")))
		switch next {
		case '{':
			r.members(func(name []byte) { walk(strings.TrimPrefix(at+"."+string(name), ".")) })
		case '[':
			_, err := r.dec.ReadToken()
			for i := 0; r.ok(err) && r.dec.PeekKind() != ']'; i++ {
				walk(at + "[" + strconv.Itoa(i) + "]")
			}
			_, err = r.dec.ReadToken()
			r.ok(err)
		default:
			r.ok(r.dec.SkipValue())
		}
	}
	walk("")
	faults := make([]fault, len(issues))
	for i, issue := range issues {
		at := issue.Path
		for offsets[at] == notFound {
			at = parentPath(at)
		}
		faults[i] = fault{issue, base + offsets[at]}
	}
	return faults
}
