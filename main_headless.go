//go:build headless

package main

import "namesake/app/cli"

// window is nil in a build that has none.
var window cli.Window
