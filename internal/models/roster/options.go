package roster

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
	"satisfactory/protocol"
)

// nobody stands for no person.
const nobody = -1

// handover puts a person on a shift. They may take over from someone, and may leave another shift to do it.
type handover struct {
	shift     int32
	taker     int
	relieved  int
	abandoned int32
}

// adviser prices handovers against one plan.
type adviser struct {
	*scorer
	plan    model.Plan
	staff   [][]int
	spreads []rota.Squares
}

// Options offers the shift to each person who is not on it: as one more, or in someone's place if it is full. Those
// who work another shift that day may also be moved from it. Disruption is left out, since a patch applies to the
// output, from which nothing has moved yet.
func (p *problem) Options(plan model.Plan, item int) []model.Option {
	const mostRelieved = 3
	shift, id := &p.Shifts[item], int32(item)
	if shift.Past {
		return nil
	}
	a := adviser{scorer: p.scorer(), plan: plan, staff: p.staff(plan)}
	for i := range p.Groups {
		a.spreads = append(a.spreads, p.spread(&p.Groups[i], plan))
	}
	relieved := []int{nobody}
	if staff := a.staff[id]; len(staff) > 0 && int64(len(staff)) >= shift.Most {
		relieved = a.gladdestToLeave(id)[:min(len(staff), mostRelieved)]
	}
	var options []model.Option
	for person, row := range plan {
		if slices.Contains(row, id) {
			continue
		}
		for _, other := range relieved {
			options = append(options, a.option(handover{id, person, other, nobody}))
		}
		sameDay := slices.IndexFunc(row, func(held int32) bool { return p.Shifts[held].Day == shift.Day && !p.Shifts[held].Pinned })
		if sameDay >= 0 && relieved[0] == nobody {
			if moved := a.option(handover{id, person, nobody, row[sameDay]}); moved.After.Score().Hard >= moved.Before.Score().Hard {
				options = append(options, moved)
			}
		}
	}
	return options
}

// gladdestToLeave orders a shift's people by how much their own row gains without it.
func (a *adviser) gladdestToLeave(id int32) []int {
	gains := map[int]model.Score{}
	for _, person := range a.staff[id] {
		a.tally = a.problem.tally()
		a.person(person, a.plan[person])
		with := a.tally.Score()
		a.tally.Reset()
		a.person(person, without(a.plan[person], id))
		gains[person] = a.tally.Score().Sub(with)
	}
	return slices.SortedStableFunc(slices.Values(a.staff[id]), func(x, y int) int { return gains[y].Compare(gains[x]) })
}

func without(row []int32, shift int32) []int32 {
	return slices.DeleteFunc(slices.Clone(row), func(other int32) bool { return other == shift })
}

// rowChange is a person's shifts as they would be.
type rowChange struct {
	person int
	row    []int32
}

// headChange is how many more people a shift would have.
type headChange struct {
	shift int32
	more  int
}

func (a *adviser) option(h handover) model.Option {
	option := model.Option{Description: fmt.Sprintf("%s takes %s", a.name(h.taker), a.id(h.shift))}
	rows := []rowChange{{h.taker, append(without(a.plan[h.taker], h.abandoned), h.shift)}}
	shifts := []headChange{{h.shift, 1}}
	if h.relieved != nobody {
		option.Description += " from " + a.name(h.relieved)
		rows, shifts = append(rows, rowChange{h.relieved, without(a.plan[h.relieved], h.shift)}), nil
	}
	if h.abandoned != nobody {
		option.Description += " instead of " + a.id(h.abandoned)
		shifts = append(shifts, headChange{h.abandoned, -1})
	}
	option.Before, option.After = a.problem.tally(), a.problem.tally()
	for _, change := range rows {
		a.tally = option.Before
		a.person(change.person, a.plan[change.person])
		a.tally = option.After
		a.person(change.person, change.row)
	}
	for _, change := range shifts {
		a.tally = option.Before
		a.cover(change.shift, int64(len(a.staff[change.shift])))
		a.tally = option.After
		a.cover(change.shift, int64(len(a.staff[change.shift])+change.more))
	}
	for i, spread := range a.spreads {
		group := &a.Groups[i]
		a.tally = option.Before
		a.balance(group, spread, a.plan)
		for _, change := range rows {
			spread = spread.Minus(rota.Square(a.surplus(group, change.person, a.plan[change.person])))
			spread = spread.Plus(rota.Square(a.surplus(group, change.person, change.row)))
		}
		a.tally = option.After
		a.balance(group, spread, a.plan)
	}
	option.Patch = a.patch(h)
	return option
}

var escapePointer = strings.NewReplacer("~", "~0", "/", "~1")

// patch edits the output, whose lists of people are in the order of staff.
func (a *adviser) patch(h handover) (patch []protocol.PatchOperation) {
	path := func(id int32, person int) string {
		path := "/shifts/[id=" + escapePointer.Replace(a.id(id)) + "]/"
		switch {
		case a.forOne(id, len(a.staff[id])):
			return path + "employee"
		case person == nobody:
			return path + "employees/-"
		default:
			return fmt.Sprint(path, "employees/", slices.Index(a.staff[id], person))
		}
	}
	if h.abandoned != nobody {
		patch = append(patch, protocol.PatchOperation{Op: "remove", Path: path(h.abandoned, h.taker)})
	}
	name, _ := json.Marshal(a.name(h.taker)) // a string always encodes
	if h.relieved != nobody {
		return append(patch, protocol.PatchOperation{Op: "replace", Path: path(h.shift, h.relieved), Value: name})
	}
	return append(patch, protocol.PatchOperation{Op: "add", Path: path(h.shift, nobody), Value: name})
}
