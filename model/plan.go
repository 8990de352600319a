package model

import "slices"

// Plan holds a solution's decisions and nothing else: for each row (a person, a vehicle), the indexes of the items
// (shifts, visits) that it has, in order. Rows and items are numbered as the input lists them, so a stored plan means
// the same to every later release.
type Plan [][]int32

// Clone copies the plan into one block of memory.
func (p Plan) Clone() Plan {
	total := 0
	for _, row := range p {
		total += len(row)
	}
	block, clone := make([]int32, 0, total), make(Plan, len(p))
	for i, row := range p {
		block = append(block, row...)
		clone[i] = block[len(block)-len(row) : len(block) : len(block)]
	}
	return clone
}

// Empty reports whether no row has an item.
func (p Plan) Empty() bool {
	return !slices.ContainsFunc(p, func(row []int32) bool { return len(row) > 0 })
}

// Unplaced lists those of so many items that no row has.
func (p Plan) Unplaced(items int) (unplaced []int32) {
	placed := make([]bool, items)
	for _, item := range slices.Concat(p...) {
		placed[item] = true
	}
	for item, is := range placed {
		if !is {
			unplaced = append(unplaced, int32(item))
		}
	}
	return unplaced
}

// Equal reports whether both plans make the same decisions.
func (p Plan) Equal(other Plan) bool { return slices.EqualFunc(p, other, slices.Equal) }
