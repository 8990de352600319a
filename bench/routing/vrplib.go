package routing

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"satisfactory/internal/models/routing"
	"satisfactory/model"
)

// vrplib is a file in the VRPLIB format: its header's values, and its sections' rows without their first column.
type vrplib struct {
	header   map[string]int64
	sections map[string][][]int64
}

func parseVRPLIB(text string) (vrplib, error) {
	file := vrplib{header: map[string]int64{}, sections: map[string][][]int64{}}
	section := ""
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		key, value, isHeader := strings.Cut(line, ":")
		switch {
		case len(words) == 0 || words[0] == "EOF":
		case isHeader:
			if number, err := strconv.ParseInt(strings.TrimSpace(value), 10, 64); err == nil {
				file.header[strings.TrimSpace(key)] = number
			}
		case strings.HasSuffix(words[0], "_SECTION"):
			section = words[0]
		case len(words) > 1:
			var row []int64
			for _, word := range words[1:] {
				number, err := strconv.ParseInt(word, 10, 64)
				if err != nil {
					return file, fmt.Errorf("%s: %w", section, err)
				}
				row = append(row, number)
			}
			file.sections[section] = append(file.sections[section], row)
		}
	}
	return file, nil
}

// section gives a row of that width for each node.
func (f vrplib) section(name string, width int) ([][]int64, error) {
	rows := f.sections[name]
	for _, row := range rows {
		if len(row) != width {
			return nil, fmt.Errorf("%s has a row of %d numbers, not %d", name, len(row), width)
		}
	}
	if len(rows) < 2 || int64(len(rows)) != f.header["DIMENSION"] {
		return nil, fmt.Errorf("%s has %d rows, and DIMENSION is %d", name, len(rows), f.header["DIMENSION"])
	}
	return rows, nil
}

// readVRPLIB turns an instance whose first node is the depot into an input. Minus its soft score is the published
// cost times scale: with time windows, distances are cut off after one decimal, as in the DIMACS challenge.
func readVRPLIB(text string) (input *routing.Input, scale int64, err error) {
	file, err := parseVRPLIB(text)
	if err != nil {
		return nil, 0, err
	}
	places, err := file.section("NODE_COORD_SECTION", 2)
	if err != nil {
		return nil, 0, err
	}
	demands, err := file.section("DEMAND_SECTION", 1)
	if err != nil {
		return nil, 0, err
	}
	input, scale = &routing.Input{Travel: &routing.Travel{Type: "PLANAR"}}, 1
	var windows [][]int64
	if file.sections["TIME_WINDOW_SECTION"] != nil {
		if windows, err = file.section("TIME_WINDOW_SECTION", 2); err != nil {
			return nil, 0, err
		}
		input.Travel.Rounding, scale = "DOWN", 10
	}
	point := func(node int) model.Point {
		return model.Point{float64(scale * places[node][0]), float64(scale * places[node][1])}
	}
	at := func(units int64) model.DateTime {
		return model.WallTime(time.Date(2027, time.February, 1, 0, 0, int(scale*units), 0, time.UTC))
	}
	capacity, service, total := file.header["CAPACITY"], file.header["SERVICE_TIME"], int64(0)
	for node := 1; node < len(places); node++ {
		visit := routing.Visit{ID: strconv.Itoa(node), Location: point(node), Demand: demands[node], ServiceDuration: model.Duration(scale * service)}
		if windows != nil {
			visit.MinStartTime, visit.MaxEndTime = at(windows[node][0]), at(windows[node][1]+service)
		}
		input.Visits, total = append(input.Visits, visit), total+demands[node][0]
	}
	// Where the fleet is unlimited, there are vehicles to spare.
	fleet, limited := file.header["VEHICLES"]
	if !limited {
		fleet = int64(math.Ceil(1.3*float64(total)/float64(max(1, capacity)))) + 3
	}
	for i := range min(fleet, int64(len(places))) {
		vehicle := routing.Vehicle{ID: strconv.FormatInt(i+1, 10), Capacity: model.Amount{capacity}, HomeLocation: point(0), DepartureTime: at(0)}
		if windows != nil {
			vehicle.MaxEndTime = at(windows[0][1])
		}
		input.Vehicles = append(input.Vehicles, vehicle)
	}
	return input, scale, nil
}
