package travel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"satisfactory/model"
)

func TestGreatCirclesOfAnyLengthMatchTheHaversineFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		reach := math.Pow(10, 6*random.Float64()-4)
		a := model.Point{160*random.Float64() - 80, 360*random.Float64() - 180}
		b := model.Point{a[0] + min(10, reach*random.Float64()), a[1] + reach*random.Float64()}
		sine := func(degrees float64) float64 { return math.Sin(degrees * math.Pi / 180) }
		h := math.Pow(sine((b[0]-a[0])/2), 2) + sine(90-a[0])*sine(90-b[0])*math.Pow(sine((b[1]-a[1])/2), 2)
		m := Sphere(3.6) // a metre a second
		if got, want := m.Seconds(m.Add(a, 0), m.Add(b, 0)), int64(math.Round(2*earthRadius*math.Asin(math.Sqrt(h)))); got != want {
			t.Fatalf("%v to %v is %d m, want %d", a, b, got, want)
		}
	}
}

func TestAnAtlasFindsTheNearestPlaces(t *testing.T) {
	random, m := rand.New(rand.NewPCG(1, 1)), Plane(false)
	for range 500 {
		m.Add(model.Point{float64(random.IntN(60)), float64(random.IntN(30))}, 0)
	}
	atlas, err := NewAtlas(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	for place, number := range atlas.Number {
		var gaps []float64
		for other := range m.spots {
			gaps = append(gaps, squaredGap(&m.spots[place], &m.spots[other]))
		}
		slices.Sort(gaps)
		list := make(Shortlist, 0, 20)
		atlas.Nearest(number, &list)
		if !slices.EqualFunc(list, gaps[:20], func(r Ranked, gap float64) bool { return r.Gap == gap }) {
			t.Fatalf("near place %d are %v, want the gaps %v", place, list, gaps[:20])
		}
	}
}
