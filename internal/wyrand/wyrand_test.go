package wyrand

import "testing"

// A seed and a count of moves give one plan, so the sequence must not change.
func TestASeedGivesItsSequence(t *testing.T) {
	r := Source(1)
	if next, below, fraction := r.Next(), r.Below(1000), r.Fraction(); next != 0xcdef1695e1f8ed2c || below != 382 || fraction != 0.5506668542938512 {
		t.Errorf("got %#x, %d and %v", next, below, fraction)
	}
}
