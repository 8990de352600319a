package rota

// Contract holds the rules for a person's shifts. Times are in minutes, and an absent maximum is NoLimit.
type Contract struct {
	Name    string
	MinRest int64
	// RestAfter replaces MinRest from a shift of some type to one of another. LongestRest is the most of them all.
	RestAfter   map[int]int64
	LongestRest int64
	// Forbidden holds the pairs of types of which the second may not start the day after the first.
	Forbidden                  map[[2]int]bool
	ShiftsPerDay, MaxWeekends  int64
	MaxRun, MinRun, MinDaysOff int64
	TypeRuns                   []TypeRun
	Limits                     []Limit
}

// TypeRun is the most days in a row with a shift of one type.
type TypeRun struct {
	Type int
	Most int64
}

// Limit bounds the work of some types in each period.
type Limit struct {
	Period                      Period
	Types                       TypeSet
	MinTime, MaxTime, MaxShifts int64
}

// Counts reports whether a shift counts towards the limit.
func (l *Limit) Counts(s *Shift) bool {
	return (!s.History || l.Period != Schedule) && l.Types.Holds(s.Type)
}

// Rest is how long a person must rest between a shift of one type and a later one.
func (c *Contract) Rest(from, to int) int64 {
	if rest, ok := c.RestAfter[from]; ok && from != to {
		return rest
	}
	return c.MinRest
}

// StartedHours rounds a shortfall of minutes up to hours. There are none in a surplus.
func StartedHours(minutes int64) int64 { return (max(0, minutes) + 59) / 60 }
