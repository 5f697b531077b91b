package intake

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"namesake/matching/record"
)

// Options say how to read a file, where it doesn't say itself.
type Options struct {
	// Applicants says that the rows are applicants and not records.
	Applicants bool
	// List says that the rows are a watchlist's entries, which need no name and have no account history.
	List bool
	// NoNames says that none of the file's columns holds names, so that it is not stopped for want of one.
	NoNames bool
	// Source is given to records that name none. The default is the file's name without its extensions.
	Source string
	// Map gives the field, or Keep, for a heading.
	Map map[string]string
	// FormerMap, unless nil, is the Map under which the source was last loaded. Where a column is now read in another
	// way, what it gave then is cleared.
	FormerMap map[string]string
	// Layout describes a fixed-width file.
	Layout []FixedColumn
	// MayUpdate says that the rows may be about records on file, so a file of IDs and new details needs no names.
	MayUpdate bool
	// KeepText gives every row its Text, and not only one that is refused.
	KeepText bool
	// Codes give the meanings of a bank's own values.
	Codes []Code
	// DateOrder is empty to let the file prove it.
	DateOrder DateOrder
	// Encoding is that of text without a byte-order mark. The default is UTF-8.
	Encoding string
	// Sheet names a workbook's sheet. The default is the only one that has a header.
	Sheet string
	// Defaults are values, under their fields' names, for rows that give none: one bank for a whole file.
	Defaults []record.Column
	// Stdin is read when the path is StandardInput.
	Stdin io.Reader
}

// Code says what a value of a field stands for: F, as a closure_reason, means fraud.
type Code struct {
	Field   string `json:"field"`
	Written string `json:"written"`
	Means   string `json:"means"`
}

// Check says what is wrong with the options themselves, whatever the file.
func (o Options) Check() error {
	_, mapErr := newHeadings(o)
	_, encodingErr := o.encoding()
	return errors.Join(mapErr, encodingErr, o.DateOrder.check(), checkLayout(o.Layout))
}

func (o Options) encoding() (encoding.Encoding, error) {
	name := strings.ToLower(o.Encoding)
	if name == "" || name == "utf-8" || name == "utf8" {
		return encoding.Nop, nil // The UTF-8 decoder would hide bad bytes, which are grounds for refusal.
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("--encoding: %q is unknown; "+
			"try windows-1252, latin1, utf-16le, macintosh or shift_jis", o.Encoding)
	}
	return found, nil
}
