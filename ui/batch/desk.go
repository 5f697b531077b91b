// Package batch is the screen that checks a file of applicants, lists the answers and saves them for Excel.
package batch

import (
	"namesake/app"
	"namesake/app/check/filecheck"
)

// screenDesk is what this screen asks of a store.
type screenDesk interface {
	filecheck.Desk
	filecheck.Auditor
}

var _ screenDesk = (*app.Desk)(nil)
