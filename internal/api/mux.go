package api

import (
	"net/http"
	"strings"
)

// issueTypes stands where a dataset's id could, and is followed by a code where /metadata or /logs could be.
const issueTypes = "validation-issue-types"

// router is a ServeMux that also takes the one pattern which ServeMux finds ambiguous.
type router struct {
	*http.ServeMux
	otherwise http.HandlerFunc
}

func (m router) HandleFunc(pattern string, handle func(http.ResponseWriter, *http.Request)) {
	entity, ambiguous := strings.CutSuffix(pattern, issueTypes+"/{code}")
	if !ambiguous {
		m.ServeMux.HandleFunc(pattern, handle)
		return
	}
	m.ServeMux.HandleFunc(entity+"{id}/{code}", func(w http.ResponseWriter, r *http.Request) {
		if r.PathValue("id") == issueTypes {
			handle(w, r)
		} else {
			m.otherwise(w, r)
		}
	})
}
