// Namesake finds every record of a person or company who applies for a bank account, and says why.
package main

import (
	"os"

	"namesake/app/cli"
)

func main() { os.Exit(cli.Main(window)) }
