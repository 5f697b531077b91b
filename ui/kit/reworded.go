package kit

import (
	"strings"

	"namesake/matching/record"
)

var flagsToControls = strings.NewReplacer(
	"name its encoding with --encoding, such as --encoding ", "choose another Encoding, such as ",
	"say which with --date-order mdy or --date-order dmy", "choose a Date order",
	", or give --no-names if there is none", "",
	`name one with --map, as in --map "Holder=name"`, "choose a field for one under Columns",
	"choose one with --sheet", "name one under Sheet",
	"--sheet: ", "the sheet ",
	"--map: ", "",
	"--code: ", "",
	"--layout: ", "",
	"name one with --map", "choose one under Columns",
	"describe its columns with --layout", "press Fixed width to describe its columns",
	", or add --no-names", "",
	"or --replace-people if it is not", "or a new record ID if it is not",
	"Name one with --source", "Name one under Source",
	"with `namesake sources merge`", "under Sources",
	": `namesake sources` lists them", "",
	"name that bank with --source", "name that bank under Source",
	"Load them with --source", "Under Source, enter",
	"add --new-source", "press “Add the source”",
	"add --replace-people", "press “Replace them”",
	"which need no --full", "for which Full load should be off",
	"add --accept-shrink", "press “Accept the shrink”",
	"add --remove-many", "press “Remove them”",
	"add --keep-later to undo the rest and leave", "press “Undo the rest” to leave",
	"make one with `namesake load`", "press Create on the Data screen",
	"make one with `namesake init`", "press Create on the Data screen",
	"run `namesake load` again", "load the file again on the Data screen",
	"or with --source", "or under Source",
	"Sign in again with `namesake login`, and then try once more", "Once you have signed in again, try once more",
	"run `namesake login`, set NAMESAKE_TOKEN, or give --token-file", "press Sign in, or enter a token on the Data screen",
	"with --key-file", "under Secret file, on the Data screen",
)

// Reworded rewrites a message that names a command's flag to name the control that does the same.
// It also masks any tax ID that the message repeats.
func Reworded(message string) string { return flagsToControls.Replace(record.Masked(message)) }
