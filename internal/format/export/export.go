// Package export writes a plan for those who work it: as a table, a workbook, a page, a calendar or a map. It draws on
// a model's Viewer alone, so it knows no model, and it does no I/O. A user's text stays text in every format.
package export

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"satisfactory/internal/flat"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
	"satisfactory/protocol"
)

// Plan is what is exported.
type Plan struct {
	show.Plan
	Metadata protocol.Metadata
	// Config holds the weights that the plan would be submitted with again.
	Config protocol.Config
	// For, if given, narrows it to the person or vehicle of that name.
	For string
}

// Format is a kind of file.
type Format struct {
	// Name is the file's extension, without the dot.
	Name, MediaType string
	// Narrows says that it can be for one person or vehicle.
	Narrows bool
	write   func(io.Writer, Plan) error
}

// Formats lists every format.
func Formats() []Format {
	return []Format{
		{Name: "csv", MediaType: "text/csv; charset=utf-8", write: writeCSV},
		{Name: "xlsx", MediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", write: writeWorkbook},
		{Name: "html", MediaType: "text/html; charset=utf-8", Narrows: true, write: writePage},
		{Name: "ics", MediaType: "text/calendar; charset=utf-8", Narrows: true, write: writeCalendar},
		{Name: "geojson", MediaType: "application/geo+json", Narrows: true, write: writeGeoJSON},
	}
}

// Find gives the format of that name, in any case.
func Find(name string) (Format, bool) {
	for _, f := range Formats() {
		if strings.EqualFold(f.Name, name) {
			return f, true
		}
	}
	return Format{}, false
}

// CheckFor refuses to narrow a format that always holds the whole plan, as the zero Format does.
func (f Format) CheckFor(name string) error {
	if name != "" && !f.Narrows {
		return protocol.Errorf(protocol.CodeBadRequest, "only ics, html and geojson can be for one person or vehicle")
	}
	return nil
}

// Check says why no plan of this problem could be written. The input's own plan will do, so it can come before a solve.
func (f Format) Check(p Plan) error {
	if p.Instance == nil {
		return protocol.Errorf(protocol.CodeBadRequest, "this program lacks the model %s, so it can write its plans only as JSON", p.Metadata.Model)
	}
	if err := f.CheckFor(p.For); err != nil {
		return err
	}
	if rows, _ := p.Instance.Problem.Names(); p.For != "" && !slices.Contains(rows, p.For) {
		return protocol.Errorf(protocol.CodeBadRequest, "the plan has no one named %.255q.%s", p.For, new(model.Issues).Suggest(p.For, slices.Values(rows)))
	}
	switch name := p.Instance.Model.Name; {
	case f.Name == "ics" && p.Viewer() == nil:
		return protocol.Errorf(protocol.CodeBadRequest, "plans of %s have no times to put in a calendar. Ask for csv, xlsx or html", name)
	case f.Name == "geojson" && len(pointsOf(p.Tracks())) == 0:
		return protocol.Errorf(protocol.CodeBadRequest, "plans of %s have no places to put on a map. Ask for csv, xlsx or html", name)
	}
	return nil
}

// Write gives the file.
func (f Format) Write(p Plan) ([]byte, error) {
	if err := f.Check(p); err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err := f.write(&file, p)
	return file.Bytes(), err
}

// tracks gives those of the plan's tracks that are asked for.
func (p Plan) tracks() []model.Track {
	return slices.DeleteFunc(p.Tracks(), func(t model.Track) bool { return p.For != "" && t.Name != p.For })
}

func pointsOf(tracks []model.Track) (points []model.Point) {
	for _, t := range tracks {
		points = append(points, flat.Course(t)...)
	}
	return points
}
