package routing

import (
	"math"
	"time"

	"satisfactory/model"
)

// Input is a day of visits and the vehicles that make them. With a plan filled in, it is also the output.
type Input struct {
	TimeZone   string         `json:"timeZone,omitzero" doc:"The IANA time zone of times that have no offset, such as Europe/Paris."`
	FreezeTime model.DateTime `json:"freezeTime,omitzero" doc:"The present, in a replan: visits that a vehicle set out for before it stay as they are."`
	Travel     *Travel        `json:"travel,omitzero" doc:"How long it takes to drive between two locations. Absent: great circles at 50 km/h."`
	Vehicles   []Vehicle      `json:"vehicles" required:"true" limit:"5000" doc:"The fleet. Each vehicle drives at most one route."`
	Visits     []Visit        `json:"visits" required:"true" limit:"50000" doc:"The stops to be made."`

	_ struct{} `ignore:"name,southWestCorner,northEastCorner,startDateTime,endDateTime,score,solverStatus,scoreExplanation,totalDrivingTimeSeconds"`
}

// The kinds of Travel, and of planar rounding.
const (
	haversine = "HAVERSINE"
	matrix    = "MATRIX"
	planar    = "PLANAR"
	roundDown = "DOWN"
)

// Travel says how long a leg takes.
type Travel struct {
	Type      string            `json:"type,omitzero" enum:"HAVERSINE,MATRIX,PLANAR" default:"HAVERSINE" doc:"Great circles, a table of road times, or straight lines between [x, y] at one unit a second."`
	SpeedKmh  *float64          `json:"speedKmh,omitzero" default:"50" doc:"HAVERSINE: the speed, in km/h."`
	Rounding  string            `json:"rounding,omitzero" enum:"NEAREST,DOWN" default:"NEAREST" doc:"PLANAR: how a distance becomes whole."`
	Locations []model.Point     `json:"locations,omitzero" limit:"5000" doc:"MATRIX: the location of each row and column."`
	Durations []model.MatrixRow `json:"durations,omitzero" limit:"5000" doc:"MATRIX: seconds from each row's location to each column's; null where there is no road."`
}

// Vehicle is one vehicle and its route.
type Vehicle struct {
	ID            string         `json:"id" required:"true" key:"true" doc:"Unique among the vehicles."`
	Capacity      model.Amount   `json:"capacity,omitzero" doc:"What it can carry: a number, or one for each of weight, volume and so on. Absent: unlimited."`
	HomeLocation  model.Point    `json:"homeLocation" required:"true" doc:"Where it starts: [latitude, longitude]."`
	EndLocation   *model.Point   `json:"endLocation,omitzero" doc:"Where it ends. Absent: at homeLocation."`
	OpenRoute     bool           `json:"openRoute,omitzero" doc:"The route ends at its last visit."`
	DepartureTime model.DateTime `json:"departureTime" required:"true" doc:"When it leaves."`
	MaxEndTime    model.DateTime `json:"maxEndTime,omitzero" doc:"When its route must be over."`
	Skills        []string       `json:"skills,omitzero" doc:"What it and its driver offer."`
	MaxVisits     *int64         `json:"maxVisits,omitzero" doc:"The most visits that it makes."`
	FixedCost     int64          `json:"fixedCost,omitzero" doc:"The cost of using it at all, in seconds of driving."`
	Visits        []model.Ref    `json:"visits,omitzero" doc:"Its route, as visit ids. The search starts from there."`
	PinnedVisits  int64          `json:"pinnedVisits,omitzero" doc:"How many of its visits, from the front, stay as they are."`
	EndTime       model.DateTime `json:"endTime" readOnly:"true" doc:"When its route is over; null if it has none."`

	_ struct{} `ignore:"totalDemand,totalDrivingTimeSeconds,arrivalTime"`
}

// Visit is one stop.
type Visit struct {
	ID               string         `json:"id" required:"true" key:"true" doc:"Unique among the visits."`
	Name             string         `json:"name,omitzero" doc:"What people call it."`
	Location         model.Point    `json:"location" required:"true" doc:"Where it is: [latitude, longitude]."`
	Demand           model.Amount   `json:"demand,omitzero" doc:"What it takes of a vehicle's capacity, in the same shape. Absent: nothing."`
	MinStartTime     model.DateTime `json:"minStartTime,omitzero" doc:"Service starts no earlier."`
	MaxEndTime       model.DateTime `json:"maxEndTime,omitzero" doc:"Service ends no later."`
	ServiceDuration  model.Duration `json:"serviceDuration,omitzero" doc:"How long the vehicle stays."`
	RequiredSkills   []string       `json:"requiredSkills,omitzero" doc:"Its vehicle must have all of these."`
	AllowedVehicles  []string       `json:"allowedVehicles,omitzero" doc:"The ids of the only vehicles that may make it."`
	Priority         *int64         `json:"priority,omitzero" default:"1" doc:"The cost of leaving it unassigned."`
	Vehicle          model.Ref      `json:"vehicle" readOnly:"true" doc:"The vehicle that makes it; null if none does."`
	ArrivalTime      model.DateTime `json:"arrivalTime" doc:"When the vehicle arrives. It is read only with freezeTime, to report a real arrival."`
	StartServiceTime model.DateTime `json:"startServiceTime" readOnly:"true" doc:"When service starts."`
	DepartureTime    model.DateTime `json:"departureTime" readOnly:"true" doc:"When service ends."`

	_ struct{} `ignore:"previousVisit,nextVisit,drivingTimeSecondsFromPreviousStandstill,serviceFinishedAfterMaxEndTime,serviceFinishedDelayInMinutes"`
}

// Patience grows with the visits, as the rounds that it takes to cool a plan do, and faster once they are many.
func (in *Input) Patience() time.Duration {
	const perVisit, least, most = 25 * time.Millisecond, 200 * time.Millisecond, 5 * time.Minute
	const many = 300
	visits := float64(len(in.Visits))
	return min(most, max(least, time.Duration(visits*math.Sqrt(max(1, visits/many)))*perVisit))
}

func (in *Input) travelType() string {
	if in.Travel == nil || in.Travel.Type == "" {
		return haversine
	}
	return in.Travel.Type
}

func valueOr[T int64 | float64](value *T, absent T) T {
	if value == nil {
		return absent
	}
	return *value
}
