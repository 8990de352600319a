package sheet

import (
	"strings"
	"testing"
)

func TestOnlyAMisspellingOfWhatIsMissingIsAnError(t *testing.T) {
	column := func(f files, file, name string) files {
		return f.with(file, strings.Replace(f[file], "\n", ","+name+"\n", 1))
	}
	for name, folder := range map[string]files{
		"Staff":     column(ward, "shifts.csv", "Staff"),
		"Vacation":  column(ward, "shifts.csv", "Vacation"),
		"Contact":   column(ward, "employees.csv", "Contact"),
		"Skill":     column(ward, "employees.csv", "Skill"),
		"Ends":      ward.with("shifts.csv", "Ends,id,start,end\nx,a,2027-05-14 06:00,2027-05-14 14:00"),
		"Locations": round.with("visits.csv", "id,Locations,lat,lon\n1,x,48.875,2.31\n"),
		"Lists":     ward.with("Lists.csv", "a,b"),
		"lists":     round.with("lists.csv", "a,b"),
		"Contacts":  ward.with("Contacts.csv", "a,b"),
		"Shifts2":   ward.with("Shifts2.csv", "a,b"),
		"timeZones": ward.with("settings.csv", "timeZones,2\ntimeZone,Europe/Paris"),
	} {
		input, issues, _ := strings.Cut(outcome(folder.read(Options{})), "\n")
		if input[0] != '{' || !strings.HasPrefix(issues, "warning ") || !strings.Contains(issues, name) || strings.Contains(issues, "\nerror") {
			t.Errorf("%s: want a warning, got\n%s\n%s", name, input, issues)
		}
	}
	for meant, folder := range map[string]files{
		"requiredSkill": column(ward, "shifts.csv", "Requried skill"), //nolint:misspell // It is meant.
		"maxEndTime":    column(round, "visits.csv", "maxEndTme"),
		"contract":      column(ward, "employees.csv", "Contrat"),
		"start":         ward.with("shifts.csv", "id,strat,end\n"), //nolint:misspell // It is meant.
		"employees":     ward.with("employees.csv", "", "Employes.csv", ward["employees.csv"]),
		"timeZone":      ward.with("settings.csv", "timeZoen,Europe/Paris"),
	} {
		if got := outcome(folder.read(Options{})); !strings.HasPrefix(got, "error ") || !strings.Contains(got, `Did you mean "`+meant+`"?`) {
			t.Errorf("%s: want an error, got\n%s", meant, got)
		}
	}
}
