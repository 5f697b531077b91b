//go:build !headless

package main

import (
	"namesake/ui"
	_ "namesake/ui/locale"
)

var window = ui.Run
