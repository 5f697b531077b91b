package ui

import (
	"namesake/ui/check"
	"namesake/ui/data"
	"namesake/ui/insights"
	"namesake/ui/shell"
)

// screens are the entries of the navigation rail, from the top. Ctrl and a digit shows each.
var screens = []shell.Screen{
	check.Screen,
	insights.Screen,
	data.Screen,
}
