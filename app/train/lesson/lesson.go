// Package lesson plays the trainer's lessons. Each runs the real pipeline on a few invented records and
// applications, in a store of its own, in memory; nothing here can reach any other.
package lesson

import (
	"bytes"
	"fmt"
	"io/fs"

	"github.com/pelletier/go-toml/v2"

	"namesake/assets"
)

// Lesson is a few sentences about one case, and some things to try on it.
type Lesson struct {
	// Class is set on the first lesson of each class, and is its heading.
	Class string `toml:"class"`
	Title string `toml:"title"`
	// Topic says in a line what the lesson teaches.
	Topic string `toml:"topic"`
	Start Scene  `toml:"start"`
	// Tries are made in order, each on what the last has left.
	Tries []Scene `toml:"try"`
	// Columns are those that the Flags step sets side by side, if not the usual ones.
	Columns []string `toml:"columns"`
	Crowd   Crowd    `toml:"crowd"`
}

// Scene is some text and the change to a Setup that it speaks of. What it leaves out stays as it was.
type Scene struct {
	Text    string             `toml:"text"`
	Rules   Choice             `toml:"rules"`
	Step    Step               `toml:"step"`
	Focus   string             `toml:"focus"`
	Net     int                `toml:"net"`
	Line    float64            `toml:"line"`
	Weights map[string]float64 `toml:"weights"`
	Forms   map[string]Form    `toml:"forms"`
	// Claims restate the text as facts, which the tests hold the pipeline and the screen to.
	Claims []string `toml:"claims"`
}

// Choice says which rule sets are on show.
type Choice string

// The choices.
const (
	Classic  Choice = "classic"
	Evidence Choice = "evidence"
	Both     Choice = "both"
)

// Step is a step of the pipeline, as the trainer shows it.
type Step string

// The steps.
const (
	Read   Step = "read"
	Keys   Step = "keys"
	Order  Step = "order"
	Score  Step = "score"
	Flags  Step = "flags"
	Answer Step = "answer"
	Errors Step = "errors"
)

// All reads the lessons, in the order in which they are taught.
func All() ([]Lesson, error) {
	paths, err := fs.Glob(assets.Lessons, "lessons/*.toml")
	if err != nil {
		return nil, err
	}
	lessons := make([]Lesson, len(paths))
	for i, path := range paths {
		text, err := assets.Lessons.ReadFile(path)
		if err == nil {
			err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&lessons[i])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return lessons, nil
}
