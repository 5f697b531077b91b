//go:build !headless

package main

import "namesake/ui"

var window = ui.Run
