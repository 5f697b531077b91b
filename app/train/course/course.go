// Package course is the short course for officers. Each question is a real check of invented people, in a store of its
// own, in memory; nothing here can reach any other.
package course

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"namesake/app/train/lesson"
	"namesake/assets"
	"namesake/matching/answer"
)

// Question is a customer at the desk, and some things that the officer might do.
type Question struct {
	// Topic says in a few words what the question teaches.
	Topic string                 `toml:"topic"`
	Text  string                 `toml:"text"`
	Forms map[string]lesson.Form `toml:"forms"`
	// Flags are the codes of those that the answer has, worst first.
	Flags []string `toml:"flags"`
	// Quote is the words of the answer that decide the question.
	Quote   string   `toml:"quote"`
	Choices []Choice `toml:"choice"`
}

// Choice is something to do or say.
type Choice struct {
	Text string `toml:"text"`
	// Does names the kind of step that this is. The tests hold the right choice's to the answer's own next step.
	Does  string `toml:"does"`
	Right bool   `toml:"right"`
	// Why says what makes it right or wrong.
	Why string `toml:"why"`
}

// Questions reads the course, in the order in which it is asked.
func Questions() ([]Question, error) {
	var file struct {
		Questions []Question `toml:"question"`
	}
	if err := toml.NewDecoder(strings.NewReader(assets.Course)).DisallowUnknownFields().Decode(&file); err != nil {
		return nil, fmt.Errorf("the course: %w", err)
	}
	return file.Questions, nil
}

// Answer checks the question's applicant.
func (q *Question) Answer(ctx context.Context) (*answer.Answer, error) {
	setup, err := (&lesson.Lesson{Start: lesson.Scene{Forms: q.Forms}}).Open()
	if err != nil {
		return nil, err
	}
	return setup.Check(ctx)
}

// Right returns the right choice.
func (q *Question) Right() *Choice {
	return &q.Choices[slices.IndexFunc(q.Choices, func(c Choice) bool { return c.Right })]
}
