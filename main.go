// Namesake finds every record of a person or company who applies for a bank account, and says why.
package main

import (
	_ "embed"
	"os"
	_ "time/tzdata" // Windows has no table of time zones for --zone.

	"namesake/app/cli"
)

//go:embed FyneApp.toml
var manifest []byte

func main() { os.Exit(cli.Main(manifest, window)) }
