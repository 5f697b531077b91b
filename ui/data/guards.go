package data

import (
	"errors"

	"namesake/app/files/load"
	"namesake/app/onfile"
)

// guard is a reason for which a load stops before it stores anything, and the way to go on regardless.
type guard struct {
	err error
	// button is named in the error's message, as kit.Reworded has it.
	button string
	waive  func(*load.Choices)
}

var guards = []guard{
	{onfile.ErrDoubledSource, "Add the source", func(c *load.Choices) { c.NewSource = true }},
	{onfile.ErrStrangers, "Replace them", func(c *load.Choices) { c.ReplacePeople = true }},
	{onfile.ErrManyRemovals, "Remove them", func(c *load.Choices) { c.RemoveMany = true }},
}

// guardOf returns the guard that an error comes from, or nil.
func guardOf(err error) *guard {
	for i := range guards {
		if errors.Is(err, guards[i].err) {
			return &guards[i]
		}
	}
	return nil
}
