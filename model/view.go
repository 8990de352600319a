package model

import "time"

// Viewer is a Problem that lays out its plans for people. Without it, a plan is shown as a list of rows and items.
type Viewer interface {
	// Tables shows a plan on the terminal, in a workbook and on a page. The first table is the plan itself. Items
	// that lack a place, and the score, are shown apart from these.
	Tables(plan Plan) []Table
	// Records is the plan as one flat table for other programs: a row for each item, placed or not.
	Records(plan Plan) Table
	// Tracks says who is where when, for calendars, timelines and maps. There is one for each row of the plan. A last
	// one, with no name, holds the items that lack a place.
	Tracks(plan Plan) []Track
}

// Table is a titled table of plain text.
type Table struct {
	Title   string
	Columns []Column
	Rows    [][]string
	// Grid says that the first column names the rows and the others are days, so that a table that is too wide may be
	// cut into several, each with the first column.
	Grid bool
}

// Column heads a column of a Table.
type Column struct {
	Name string
	// Numeric says that every cell is a plain decimal number, or empty.
	Numeric bool
	// Shaded marks a weekend.
	Shaded bool
	// Goal says that the numbers of the column before should come near this one's. A page draws one against the other.
	Goal bool
}

// Track is one person's or vehicle's part of a plan.
type Track struct {
	Name    string
	Entries []Entry
	// From and To are where a route starts and ends. To is nil on an open route.
	From, To *Point
	// Start and End are when a route leaves and is over. They are zero where there is no route.
	Start, End time.Time
	// Floating says that the times are wall-clock times in no zone, held as UTC.
	Floating bool
	// Planar says that points are x and y rather than latitude and longitude.
	Planar bool
}

// Entry is a shift worked or a visit made.
type Entry struct {
	ID, Title, Place string
	// Start and End are in the input's own zone. They are zero for a visit that is not made.
	Start, End time.Time
	Point      *Point
}
