package intake

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"namesake/matching/words"
)

// Profile is the part of Options that a source remembers, so that a correction is made once.
type Profile struct {
	Map       map[string]string `json:"map,omitempty"`
	Codes     []Code            `json:"codes,omitempty"`
	DateOrder DateOrder         `json:"date_order,omitempty"`
	Encoding  string            `json:"encoding,omitempty"`
	Layout    []FixedColumn     `json:"layout,omitempty"`
}

// Profile returns the options that are worth remembering.
func (o Options) Profile() Profile {
	return Profile{Map: o.Map, Codes: o.Codes, DateOrder: o.DateOrder, Encoding: o.Encoding, Layout: o.Layout}
}

// Check says what is wrong with the profile, whatever the file.
func (p Profile) Check() error { return Options{}.Remembering(p, "").Check() }

// With returns the profile with some later choices in place of its own.
func (p Profile) With(later Profile) Profile {
	columns := map[string]string{}
	for heading, field := range p.Map {
		isRechosen := func(other string) bool { return choiceKey(other) == choiceKey(heading) }
		if !slices.ContainsFunc(slices.Collect(maps.Keys(later.Map)), isRechosen) {
			columns[heading] = field
		}
	}
	maps.Copy(columns, later.Map)
	codes := slices.DeleteFunc(slices.Clone(p.Codes), func(code Code) bool {
		return slices.ContainsFunc(later.Codes, code.isFor)
	})
	if len(later.Layout) > 0 {
		p.Layout = later.Layout
	}
	p.Map, p.Codes = columns, slices.Concat(codes, later.Codes)
	p.DateOrder, p.Encoding = cmp.Or(later.DateOrder, p.DateOrder), cmp.Or(later.Encoding, p.Encoding)
	return p
}

func (c Code) isFor(other Code) bool {
	return recognise(c.Field).field == recognise(other.Field).field && codeKey(c.Written) == codeKey(other.Written)
}

// Remembering returns the options for reading a file of a source that has a profile. They come before it.
func (o Options) Remembering(remembered Profile, path string) Options {
	// A source that sends fixed-width files may send a correction as a table.
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
	if slices.Contains([]string{".csv", ".tsv", ".json", ".jsonl", ".ndjson"}, extension) {
		remembered.Layout = nil
	}
	p := remembered.With(o.Profile())
	o.FormerMap = Profile{}.With(remembered).Map
	o.Map, o.Codes, o.DateOrder, o.Encoding, o.Layout = p.Map, p.Codes, p.DateOrder, p.Encoding, p.Layout
	return o
}

// String lists the choices, and is empty where there are none.
func (p Profile) String() string {
	var choices []string
	if len(p.Layout) > 0 {
		choices = append(choices, "fixed width, in "+words.Count(len(p.Layout), "column"))
	}
	for _, heading := range slices.Sorted(maps.Keys(p.Map)) {
		choices = append(choices, heading+" as "+cmp.Or(p.Map[heading], Keep))
	}
	for _, code := range p.Codes {
		choices = append(choices, code.Field+" "+code.Written+" as "+code.Means)
	}
	if p.DateOrder != "" {
		choices = append(choices, "dates "+p.DateOrder.InWords())
	}
	return words.JoinWith("; ", append(choices, words.Labelled("encoding", p.Encoding))...)
}
