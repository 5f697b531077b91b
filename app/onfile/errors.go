package onfile

import (
	"errors"
	"fmt"

	"namesake/matching/words"
)

// The reasons for which a load or an undo stops before it has stored anything.
var (
	ErrDoubledSource  = errors.New("the records seem to be on file under another source")
	ErrStrangers      = errors.New("many rows would replace the records of other people")
	ErrManyRemovals   = errors.New("a full load would remove too many records")
	ErrChangedSince   = errors.New("later loads have changed some of the same records")
	ErrCannotUndo     = errors.New("that load can't be undone")
	ErrLoadEnded      = errors.New("that load has finished or been undone, so start another")
	ErrAnothersSource = errors.New("this token does not reach that source, which may have been renamed or merged")
	ErrColumns        = errors.New("a row names columns that the request does not list")
)

// Replaced counts the rows that named a record on file and said who it is about, and those that said someone else.
type Replaced struct {
	Compared  int `json:"compared,omitempty"`
	Strangers int `json:"strangers,omitempty"`
}

// Add counts in some more.
func (r *Replaced) Add(more Replaced) {
	r.Compared += more.Compared
	r.Strangers += more.Strangers
}

// areMany allows for a bank that reuses an ID now and then. Another bank's file is nearly all strangers.
func (r Replaced) areMany() bool {
	const fewest, oneIn, always = 2, 10, 25
	return r.Strangers >= always || r.Strangers >= fewest && r.Strangers*oneIn >= r.Compared
}

func (r Replaced) String() string {
	return fmt.Sprintf("%s of the %s with the ID of a record on file name someone else",
		words.Number(r.Strangers), words.Count(r.Compared, "row"))
}

// Check fails with ErrStrangers if there are many.
func (r Replaced) Check() error {
	if !r.areMany() {
		return nil
	}
	return fmt.Errorf("%w: %s, so nothing was stored. If this is another bank's file, name that bank with --source. "+
		"If these people are meant to take the others' IDs, add --replace-people", ErrStrangers, r)
}

// Resemblance says that the rows of a new source seem to be another's.
type Resemblance struct {
	Source string `json:"source"`
	Likely string `json:"likely_source"`
	// Alike of the Tried rows have the ID of one of Likely's records, and nothing to show that they are not that record.
	Alike int `json:"alike"`
	Tried int `json:"tried"`
}

// Err returns the ErrDoubledSource that it amounts to.
func (r Resemblance) Err() error {
	return fmt.Errorf("%w: %s would be a new source, but %d of the %d rows that were tried are records of %s, "+
		"so nothing was stored. Load them with --source %[5]q, or add --new-source if this is another bank",
		ErrDoubledSource, r.Source, r.Alike, r.Tried, r.Likely)
}
