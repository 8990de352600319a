package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// DateOrder says whether 01/02/2027 is in February or in January.
type DateOrder string

// The orders. With none, each column must settle its own.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// ParseDateOrder reads the value of --date-order.
func ParseDateOrder(text string) (DateOrder, error) {
	switch fold(text) {
	case "dmy", "dm", "dayfirst":
		return DayFirst, nil
	case "mdy", "md", "monthfirst":
		return MonthFirst, nil
	}
	return "", errors.New("expected dmy for day first, or mdy for month first")
}

// dateColumn is what the dates of one column say about their order.
type dateColumn struct {
	order DateOrder
	// While order is unknown, these are the first date that has to be day first, month first, or could be either.
	dayFirst, monthFirst, either string
	// undecided says that the last cell had such a date, and must be read again once order is known.
	undecided bool
	// swappable is the first ISO date that would still be one with its day and month swapped, and fixed says that there
	// is one that would not.
	swappable string
	fixed     bool
}

// noteISO takes note of a date that starts with its year, as a workbook's own dates do.
func (d *dateColumn) noteISO(text string, day time.Time) {
	if d.fixed = d.fixed || day.Day() > 12; d.swappable == "" && day.Day() != int(day.Month()) {
		d.swappable = text
	}
}

// halfConverted reports whether the column looks like dates typed into a program that expects the other order. That
// turns all up to the 12th into dates, the wrong way round, and leaves the rest as text.
func (d *dateColumn) halfConverted() bool {
	return d.swappable != "" && !d.fixed && d.either == "" && d.dayFirst+d.monthFirst != ""
}

// orderOf gives the column's order. While that is unknown it notes what this date says, and gives an order that fits.
func (d *dateColumn) orderOf(text string, first, second int) DateOrder {
	if d.order != "" || first == second || min(first, second) > 12 {
		return d.order
	}
	switch {
	case first > 12:
		d.dayFirst = cmp.Or(d.dayFirst, text)
	case second > 12:
		d.monthFirst = cmp.Or(d.monthFirst, text)
		return MonthFirst
	default:
		d.either, d.undecided = cmp.Or(d.either, text), true
	}
	return DayFirst
}

// settle takes the order from the dates that have been seen.
func (d *dateColumn) settle() error {
	switch {
	case d.dayFirst != "" && d.monthFirst != "":
		return fmt.Errorf("%s in this column has the day first, and %s the month. Write them all one way, best as 2027-05-14", quoted(d.dayFirst), quoted(d.monthFirst))
	case d.dayFirst != "":
		d.order = DayFirst
	case d.monthFirst != "":
		d.order = MonthFirst
	case d.either != "":
		return fmt.Errorf("%s could have the day or the month first, and no date in this column settles which. Add --date-order dmy or --date-order mdy", quoted(d.either))
	}
	return nil
}
