package local

import (
	"testing"
	"time"
)

func TestWhichBuildTakesOver(t *testing.T) {
	early, late := time.Unix(1, 0), time.Unix(2, 0)
	plain, own := []string{"a"}, []string{"a", "b"}
	for name, c := range map[string]struct {
		next, running Build
		want          bool
	}{
		"the same":                        {Build{"v1.0.0", plain, early}, Build{"v1.0.0", plain, early}, false},
		"a newer version":                 {Build{"v1.1.0", plain, early}, Build{"v1.0.0", plain, late}, true},
		"an older version":                {Build{"v1.0.0", plain, late}, Build{"v1.1.0", plain, early}, false},
		"a model more, under any version": {Build{"(devel)", own, early}, Build{"v1.0.0", plain, late}, true},
		"built again":                     {Build{"(devel)", own, late}, Build{"(devel)", own, early}, true},
		"built before":                    {Build{"(devel)", own, early}, Build{"(devel)", own, late}, false},
		"built later, with a model less":  {Build{"(devel)", plain, late}, Build{"(devel)", own, early}, false},
	} {
		if got := c.next.replaces(c.running); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
