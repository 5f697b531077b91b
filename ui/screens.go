package ui

import (
	"namesake/ui/batch"
	"namesake/ui/check"
	"namesake/ui/consumers"
	"namesake/ui/data"
	"namesake/ui/insights"
	"namesake/ui/recent"
	"namesake/ui/review"
	"namesake/ui/shell"
	"namesake/ui/train"
)

// screens are the entries of the navigation rail, from the top. Ctrl and a digit shows each.
var screens = []shell.Screen{
	check.Screen,
	recent.Screen,
	batch.Screen,
	review.Screen,
	consumers.Screen,
	train.Screen,
	insights.Screen,
	data.Screen,
}
