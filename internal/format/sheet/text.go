package sheet

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// fold is a name as it is matched: without its case, or anything but letters and digits.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

func trim(text string) string { return strings.TrimFunc(text, isBlank) }

// tidy removes the differences that a person cannot see: the space around a text, the kind of a space or of a line
// break, and whether an accent is part of its letter.
func tidy(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(trim(text), "\r\n", "\n"), "\u00a0", " ")
	return norm.NFC.String(text)
}

// uncalculated stands for a formula that was saved without its result.
const uncalculated = "#UNCALCULATED"

var formulaErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", uncalculated}

func isFormulaError(cell string) bool {
	return strings.HasPrefix(cell, "#") && slices.Contains(formulaErrors, cell)
}

// isTotal reports whether a cell is what people write beside the sums under a table.
func isTotal(cell string) bool {
	return slices.ContainsFunc([]string{"total", "totals", "grand total", "sum", "summe", "gesamt"}, func(word string) bool {
		return strings.EqualFold(strings.TrimSuffix(cell, ":"), word)
	})
}

// isMarkdown reports whether a cell is a code fence, or the rule under a table's header.
func isMarkdown(cell string) bool {
	return strings.HasPrefix(cell, "```") || strings.HasPrefix(cell, "~~~") ||
		strings.HasPrefix(cell, "|") && strings.Trim(cell, "|-: ") == ""
}

// fragile reports whether a text would not come back from a cell as it is.
func fragile(text string) bool {
	if inner, ok := insideQuotes(text); ok && fragile(inner) {
		return true
	}
	return tidy(text) != text || isFormulaError(text) || isTotal(text) || isMarkdown(text) || strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' || r == '\ufffe' || r == '\uffff'
	})
}

func insideQuotes(text string) (string, bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", false
	}
	inner, err := strconv.Unquote(text)
	return inner, err == nil && utf8.ValidString(inner)
}

// protect gives the cell for a text: the text itself, or in quotes and with backslashes if it is fragile.
func protect(text string) string {
	if fragile(text) {
		return strconv.Quote(text)
	}
	return text
}

// cellText gives the text that a cell stands for. It undoes protect, and tidies anything else.
func cellText(cell string) (string, error) {
	switch inner, quoted := insideQuotes(cell); {
	case quoted && fragile(inner):
		return inner, nil
	case cell == uncalculated:
		return "", errors.New("the formula here was saved without its result. Open the workbook in a spreadsheet program and save it again")
	case isFormulaError(cell):
		return "", errors.New("the formula here gives " + cell + ". Mend it, or type the value")
	}
	return tidy(cell), nil
}

// The marks between the items of a list, the halves of a pair, and a map's key and value.
const (
	listMarks = ",;\n"
	pairMark  = ">"
	keyMark   = "="
	allMarks  = listMarks + pairMark + keyMark
)

// split cuts text at each of the marks that is not in quotes. The pieces are trimmed, and keep their quotes.
func split(text, marks string) ([]string, error) {
	var pieces []string
	// A quote opens only where an item may start, so that 5" is five inches.
	start, quoted, mayOpen := 0, false, true
	for i, r := range text {
		switch {
		case r == '"' && (quoted || mayOpen):
			quoted, mayOpen = !quoted, true
		case quoted:
		case strings.ContainsRune(marks, r):
			pieces, start, mayOpen = append(pieces, trim(text[start:i])), i+1, true
		case !isBlank(r):
			mayOpen = strings.ContainsRune(allMarks, r)
		}
	}
	if quoted {
		return nil, errors.New("a quote is opened and not closed")
	}
	return append(pieces, trim(text[start:])), nil
}

func quoteItem(item string) string {
	if item == "" || trim(item) != item || strings.ContainsAny(item, allMarks+`"`) {
		return `"` + strings.ReplaceAll(item, `"`, `""`) + `"`
	}
	return item
}

func unquoteItem(piece string) string {
	if len(piece) >= 2 && piece[0] == '"' && piece[len(piece)-1] == '"' {
		return strings.ReplaceAll(piece[1:len(piece)-1], `""`, `"`)
	}
	return piece
}

// quoted is the start of a cell, for a message.
func quoted(text string) string {
	const most = 40
	if utf8.RuneCountInString(text) > most {
		text = string([]rune(text)[:most]) + "…"
	}
	return strconv.Quote(text)
}
