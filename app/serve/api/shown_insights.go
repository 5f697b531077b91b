package api

import "namesake/app/insights/report"

// managerReport holds the bank's own figures, since the desk works out no other. A failure's cause may name anything.
func managerReport(whole report.Report) report.Report {
	shown := whole
	shown.Failures = map[string]string{}
	for figure := range whole.Failures {
		shown.Failures[figure] = "the store could not be read; the service's operator can see why"
	}
	return shown
}
