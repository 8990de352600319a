package show

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

// Plan is what there is to show of one plan.
type Plan struct {
	// Instance is nil for a model that this program lacks, and Input and Decisions with it.
	Instance  *model.Instance
	Input     model.Input
	Decisions model.Plan
	Analysis  protocol.Analysis
	KPIs      protocol.Figures
}

// Load compiles a result's output, so that its model can lay it out. It leaves the analysis to the caller, because
// only the dataset knows what its disruption counts from.
func Load(catalog model.Catalog, result protocol.Result) Plan {
	plan := Plan{KPIs: result.KPIs}
	if m, err := catalog.Find(result.Metadata.Model); err == nil && result.ModelOutput != nil {
		if plan.Input, err = format.ReadInput(m, result.ModelOutput); err == nil {
			plan.Instance, _ = m.Compile(plan.Input, result.Config.Model.Overrides)
		}
	}
	if plan.Instance != nil {
		plan.Decisions = plan.Instance.Problem.Given()
	}
	return plan
}

// Viewer is the model's own layout, or nil.
func (p Plan) Viewer() model.Viewer {
	if p.Instance == nil {
		return nil
	}
	viewer, _ := p.Instance.Problem.(model.Viewer)
	return viewer
}

// Advises reports whether the model is known to give recommendations.
func (p Plan) Advises() (advises bool) {
	if p.Instance != nil {
		_, advises = p.Instance.Problem.(model.Adviser)
	}
	return advises
}

// Reanalyze analyses the plan here, given its true score. What that has beyond the plan's own is the cost of change.
func (p Plan) Reanalyze(score protocol.Score, justify bool) protocol.Analysis {
	analysis := p.Instance.Analyze(p.Decisions, justify)
	i := slices.IndexFunc(p.Instance.Model.Constraints, func(c protocol.Constraint) bool { return c.ReplanWeight != 0 })
	if change := score.Sub(analysis.Score); i >= 0 && change != (protocol.Score{}) {
		analysis.Score, analysis.Constraints[i].Score, analysis.Constraints[i].MatchCount = score, change, 1
	}
	return analysis
}

// Tracks says who is where when, or is nil if the model does not tell.
func (p Plan) Tracks() []model.Track {
	if viewer := p.Viewer(); viewer != nil {
		return viewer.Tracks(p.Decisions)
	}
	return nil
}

// Tables lays out the plan itself.
func (p Plan) Tables(width int) string {
	if p.Instance == nil {
		return ""
	}
	var blocks []string
	if viewer := p.Viewer(); viewer != nil {
		for _, table := range viewer.Tables(p.Decisions) {
			if len(table.Rows) > 0 {
				blocks = append(blocks, Table(table, width))
			}
		}
		return Paragraphs(blocks...)
	}
	rows, items := p.Instance.Problem.Names()
	for row, held := range p.Decisions {
		names := make([]string, len(held))
		for i, item := range held {
			names[i] = items[item]
		}
		blocks = append(blocks, Hang(Strong.Render(Clean(rows[row]))+": ", Clean(strings.Join(names, ", ")), width))
	}
	return strings.Join(blocks, "\n")
}

// Items is the plural of what the plan places, such as "shifts": the name of the input's list that has their ids.
func (p Plan) Items() string {
	if p.Instance == nil {
		return "items"
	}
	_, items := p.Instance.Problem.Names()
	return p.ListOf(items, "items")
}

// ListOf is the name of the input's list that has these ids, or else otherwise.
func (p Plan) ListOf(ids []string, otherwise string) string {
	for _, list := range format.KeyedLists(p.Instance.Model, p.Input) {
		if slices.Equal(list.Keys, ids) {
			return list.Name
		}
	}
	return otherwise
}

// Summary is all about the plan but its tables. With most above 0, no more open items than that are explained.
func (p Plan) Summary(m protocol.Metadata, most, width int) string {
	return Paragraphs(p.Unassigned(most, width), p.Constraints(width), p.Figures(), Standing(m)+"\n"+p.Verdict(width))
}

// Unassigned says why each open item is open.
func (p Plan) Unassigned(most, width int) string {
	open := p.Analysis.Unassigned
	if len(open) == 0 {
		return ""
	}
	lines := []string{Strong.Render("Unassigned " + p.Items())}
	for i, item := range open {
		if i == most && most > 0 {
			lines = append(lines, Dim.Render(fmt.Sprintf("  and %d more", len(open)-most)))
			break
		}
		lines = append(lines, Hang("  ", Reason(item), width))
	}
	return strings.Join(lines, "\n")
}

// Reason is why an item is open, with its id unless the sentence names it.
func Reason(item protocol.Unassigned) string {
	id, text := Clean(item.ID), Clean(item.Text)
	subject, _, _ := strings.Cut(text, ": ")
	if at := strings.Index(" "+strings.ReplaceAll(subject, ")", " ")+" ", " "+id+" "); at >= 0 {
		return text[:at] + warned(id) + text[at+len(id):]
	}
	return warned(id) + ": " + text
}

// Costs lists the constraints that add to the score, hardest first and then dearest first.
func (p Plan) Costs() []protocol.ConstraintAnalysis {
	costs := slices.DeleteFunc(slices.Clone(p.Analysis.Constraints), func(c protocol.ConstraintAnalysis) bool { return c.MatchCount == 0 })
	slices.SortStableFunc(costs, func(a, b protocol.ConstraintAnalysis) int { return a.Score.Compare(b.Score) })
	return costs
}

// Constraints is the score by constraint.
func (p Plan) Constraints(width int) string {
	var rows [][]string
	for _, c := range p.Costs() {
		rows = append(rows, []string{Clean(c.Name), fmt.Sprint(c.Weight), fmt.Sprint(c.MatchCount), Points(c.Score)})
	}
	if rows == nil {
		return ""
	}
	return Columns(Headings("Constraint", "Weight>", "Matches>", "Score>"), rows, width)
}

// Named gives the KPIs as names and values, in the model's order.
func (p Plan) Named() [][2]string {
	var infos []protocol.FigureInfo
	if p.Instance != nil {
		infos = p.Instance.Model.KPIs
	} else {
		for _, key := range slices.Sorted(maps.Keys(p.KPIs)) {
			infos = append(infos, protocol.FigureInfo{Key: key})
		}
	}
	var named [][2]string
	for _, info := range infos {
		if value, ok := p.KPIs[info.Key]; ok {
			named = append(named, [2]string{FigureName(info), Figure(info.Key, value)})
		}
	}
	return named
}

// FigureName is a KPI's name, less a unit after a comma or in brackets: Figure writes the unit.
func FigureName(info protocol.FigureInfo) string {
	name := cmp.Or(info.Name, info.Key)
	if unit := strings.IndexAny(name, ",("); unit > 0 {
		name = strings.TrimSpace(name[:unit])
	}
	return Clean(name)
}

// Figures is a table of the KPIs.
func (p Plan) Figures() string {
	var rows [][]string
	for _, figure := range p.Named() {
		rows = append(rows, figure[:])
	}
	if rows == nil {
		return ""
	}
	return Columns(Headings("KPI", "Value>"), rows, 0)
}

// Verdict is the score, and in plain words what it means.
func (p Plan) Verdict(width int) string {
	rules := Good.Render("No hard rule is broken")
	if p.Analysis.Score.Hard < 0 {
		rules = Bad.Render("The plan breaks a hard rule") + " (" + p.costsOn(protocol.Hard) + ")"
	}
	open := "nothing is left unassigned."
	if n := len(p.Analysis.Unassigned); n == 1 {
		open = Warn.Render(Count(n, p.Items())+" is unassigned") + "."
	} else if n > 1 {
		open = Warn.Render(Count(n, p.Items())+" are unassigned") + "."
	} else if p.Analysis.Score.Medium < 0 {
		open = "nothing is left unassigned, but " + Warn.Render("it falls short") + " (" + p.costsOn(protocol.Medium) + ")."
	}
	return Strong.Render("Score "+p.Analysis.Score.String()) + "\n" + Hang("", rules+"; "+open, width)
}

func (p Plan) costsOn(level protocol.Level) string {
	var names []string
	for _, c := range p.Costs() {
		if c.Level == level {
			names = append(names, Clean(c.Name))
		}
	}
	return strings.Join(names, ", ")
}
