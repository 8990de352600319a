package export

import (
	"encoding/json"
	"io"
	"time"

	"github.com/twpayne/go-geom"
	"github.com/twpayne/go-geom/encoding/geojson"

	"satisfactory/internal/flat"
	"satisfactory/model"
)

// writeGeoJSON has a line for each route, and a point for each stop, unassigned visit and depot. The colours are in
// the properties that web maps look for.
func writeGeoJSON(w io.Writer, p Plan) error {
	collection := geojson.FeatureCollection{Features: []*geojson.Feature{}}
	add := func(shape geom.T, properties map[string]any) {
		collection.Features = append(collection.Features, &geojson.Feature{Geometry: shape, Properties: properties})
	}
	reasons := map[string]string{}
	for _, item := range p.analysed().Analysis.Unassigned {
		reasons[item.ID] = item.Text
	}
	depots := map[model.Point]bool{}
	for i, track := range p.tracks() {
		point := func(at model.Point) geom.T { return geom.NewPointFlat(geom.XY, positions(track, at)) }
		if line := flat.Course(track); track.Name != "" && len(track.Entries) > 0 && len(line) > 1 {
			add(geom.NewLineStringFlat(geom.XY, positions(track, line...)), map[string]any{
				"kind": "route", "vehicle": track.Name, "stops": len(track.Entries),
				"start": isoTime(track.Start, track), "end": isoTime(track.End, track), "stroke": hue(i),
			})
		}
		for stop, entry := range track.Entries {
			switch {
			case entry.Point == nil:
			case track.Name == "":
				add(point(*entry.Point), map[string]any{"kind": "unassigned", "id": entry.ID, "name": entry.Title, "reason": reasons[entry.ID], "marker-color": alarm})
			default:
				add(point(*entry.Point), map[string]any{
					"kind": "stop", "id": entry.ID, "name": entry.Title, "vehicle": track.Name, "stop": stop + 1,
					"start": isoTime(entry.Start, track), "end": isoTime(entry.End, track), "marker-color": hue(i),
				})
			}
		}
		for _, depot := range []*model.Point{track.From, track.To} {
			if depot != nil && !depots[*depot] {
				depots[*depot] = true
				add(point(*depot), map[string]any{"kind": "depot", "marker-color": "#000000"})
			}
		}
	}
	return json.NewEncoder(w).Encode(&collection)
}

// positions gives points with east first, as GeoJSON and drawings have them.
func positions(track model.Track, points ...model.Point) (flat []float64) {
	for _, p := range points {
		if track.Planar {
			flat = append(flat, p[0], p[1])
		} else {
			flat = append(flat, p[1], p[0])
		}
	}
	return flat
}

func isoTime(t time.Time, track model.Track) model.DateTime {
	switch {
	case t.IsZero():
		return model.DateTime{}
	case track.Floating:
		return model.WallTime(t)
	}
	return model.OffsetTime(t)
}

// alarm is the colour of what is unassigned, and no route's.
const alarm = "#d00000"

var hues = [...]string{"#1f6fb2", "#d97706", "#2e8540", "#7b4fb3", "#0e9aa7", "#c2408f", "#7a5230", "#7d8b13", "#334e9e", "#5f6b7a"}

func hue(i int) string { return hues[i%len(hues)] }
