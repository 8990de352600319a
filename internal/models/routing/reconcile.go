package routing

import (
	"slices"

	"satisfactory/model"
)

// Reconcile follows a patch through. A removed visit leaves its route. A removed vehicle takes its frozen visits with
// it, since they are done, and leaves every allowedVehicles. A reference to something that never existed stays, for
// validation to report.
func (in *Input) Reconcile(before model.Input) {
	old, ok := before.(*Input)
	if !ok {
		return
	}
	goneVehicles := model.Removed(old.Vehicles, in.Vehicles, func(v *Vehicle) string { return v.ID })
	if len(goneVehicles) > 0 {
		// The patch that removes a vehicle is usually the one that says what time it is.
		then := *old
		then.FreezeTime = in.FreezeTime
		done := then.frozenVisitsOf(goneVehicles)
		in.Visits = slices.DeleteFunc(slices.Clone(in.Visits), func(v Visit) bool { return done[v.ID] })
		for i := range in.Visits {
			v := &in.Visits[i]
			v.AllowedVehicles = slices.DeleteFunc(slices.Clone(v.AllowedVehicles), func(id string) bool { return goneVehicles[id] })
			if len(v.AllowedVehicles) == 0 {
				v.AllowedVehicles = nil
			}
		}
	}
	goneVisits := model.Removed(old.Visits, in.Visits, func(v *Visit) string { return v.ID })
	for i := range in.Vehicles {
		v := &in.Vehicles[i]
		route, pinned := v.Visits, v.PinnedVisits
		v.Visits = nil
		for position, id := range route {
			if !goneVisits[string(id)] {
				v.Visits = append(v.Visits, id)
			} else if int64(position) < pinned {
				v.PinnedVisits--
			}
		}
	}
}

func (in *Input) frozenVisitsOf(vehicles map[string]bool) map[string]bool {
	if in.FreezeTime.IsZero() {
		return nil
	}
	var issues model.Issues
	c := in.read(nil, &issues)
	if issues.HasErrors() {
		return nil
	}
	c.freezeRoutes()
	frozen := map[string]bool{}
	for _, v := range c.visits {
		if v.frozen && vehicles[c.vehicles[v.had].ID] {
			frozen[v.ID] = true
		}
	}
	return frozen
}
