package client_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"satisfactory/client"
	"satisfactory/protocol"
	"satisfactory/sattest"
)

// ward is a request: only Ada can work nights, so Bo gets the early shift.
var ward = []byte(`{"modelInput": {
	"employees": [{"name": "Ada", "skills": ["nights"]}, {"name": "Bo"}],
	"shifts": [
		{"id": "early", "start": "2027-02-03T06:00", "end": "2027-02-03T14:00"},
		{"id": "night", "start": "2027-02-03T22:00", "end": "2027-02-04T06:00", "requiredSkill": "nights"}
	]}}`)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	server := sattest.Start()
	defer server.Close()
	ctx := context.Background()

	c := must(client.New(server.URL, client.WithAPIKey(sattest.APIKey)))
	queued := must(c.Model("employee-scheduling").Submit(ctx, ward, protocol.Submission{Name: "week 5"}))
	ended := must(c.Dataset(queued).Wait(ctx))
	if ended.SolverStatus != protocol.StatusCompleted || ended.Score.Hard < 0 {
		log.Fatal("there is no plan to use: ", ended.SolverStatus)
	}

	var roster struct {
		Shifts []struct{ ID, Employee string }
	}
	if err := json.Unmarshal(must(c.Dataset(ended).Result(ctx)).ModelOutput, &roster); err != nil {
		log.Fatal(err)
	}
	fmt.Println(roster.Shifts)
	// Output: [{early Bo} {night Ada}]
}

func ExampleModel_Submit() {
	server := sattest.Start()
	defer server.Close()
	ctx, rosters := context.Background(), server.Client().Model("employee-scheduling")

	once := protocol.Submission{IdempotencyKey: "leeds/2027-W05/revision-1"}
	first, again := must(rosters.Submit(ctx, ward, once)), must(rosters.Submit(ctx, ward, once))
	fmt.Println("the same dataset:", first.ID == again.ID)

	_, err := rosters.Submit(ctx, []byte(`{"modelInput": {"employees": [], "shifts": 3}}`), protocol.Submission{})
	fmt.Println("refused as invalid:", protocol.HasCode(err, protocol.CodeValidation))
	// Output:
	// the same dataset: true
	// refused as invalid: true
}

func ExampleDataset_Events() {
	server := sattest.Start()
	defer server.Close()
	ctx, c := context.Background(), server.Client()
	server.Script(sattest.Solve(), sattest.Fail("out of memory"))

	queued := must(c.Model("employee-scheduling").Submit(ctx, ward, protocol.Submission{}))
	wanted := client.EventOptions{After: &queued.Seq, Statuses: []protocol.Status{protocol.StatusActive}}
	for event, err := range c.Dataset(queued).Events(ctx, wanted) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s %q\n", event.SolverStatus, event.FailureMessage)
	}
	// Output:
	// SOLVING_ACTIVE ""
	// SOLVING_FAILED "out of memory"
}

func ExampleDataset_FromPatch() {
	server := sattest.Start()
	defer server.Close()
	ctx, c := context.Background(), server.Client()
	week := c.Dataset(must(c.Model("employee-scheduling").Submit(ctx, ward, protocol.Submission{})))
	must(week.Wait(ctx))

	child := c.Dataset(must(week.FromPatch(ctx, protocol.Change{Patch: []protocol.PatchOperation{
		{Op: "add", Path: "/employees/-", Value: json.RawMessage(`{"name": "Cy"}`)},
		{Op: "add", Path: protocol.ItemPath("employees", "name", "Bo") + "/unavailableDates/-", Value: json.RawMessage(`"2027-02-03"`)},
	}}, protocol.Submission{})))
	must(child.Wait(ctx))
	for _, move := range must(child.Diff(ctx, "")).Moves {
		fmt.Println(move.ID, move.From, move.To)
	}
	// Output: early [Bo] [Cy]
}

func Example_webhook() {
	server := sattest.Start()
	defer server.Close()
	ctx := context.Background()

	handled := map[string]bool{} // an application keeps these in its database
	handler := protocol.RequireSignature(sattest.WebhookSecret)(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var event protocol.Event
		if err := json.NewDecoder(r.Body).Decode(&event); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		} else if !handled[event.ID] {
			handled[event.ID] = true
			fmt.Println(event.Type, event.Data.Name)
		}
	}))

	queued := must(server.Client().Model("employee-scheduling").Submit(ctx, ward, protocol.Submission{Name: "week 5"}))
	for range 2 { // the second is a retry
		handler.ServeHTTP(httptest.NewRecorder(), must(server.Delivery(ctx, queued.ID, "/hook")))
	}
	// Output: dataset.completed week 5
}
