package kit

import (
	"strings"

	"fyne.io/fyne/v2"

	"namesake/ui/look"
)

// Prompt asks for a line of text before something is done.
type Prompt struct {
	Title, Detail string
	// Label names the text, which starts as Text. Action names the button.
	Label, Text, Action string
	// Choices, if any, are offered first, and set Chosen.
	Choices []string
	Chosen  *int
	// Submit does the thing, and calls done. After an error the prompt stays, with what was typed.
	Submit func(text string, done func(error))
}

// Show opens the prompt.
func (p Prompt) Show() {
	var hide func()
	entry, failure, busy := NewTextBox(""), NewSlot(), false
	submit := func() {
		if busy {
			return
		}
		busy = true
		p.Submit(strings.TrimSpace(entry.Text), func(err error) {
			busy = false
			if err == nil {
				hide()
			} else {
				failure.Set(Failure("Not done", err))
			}
		})
	}
	entry.Replace(p.Text)
	entry.OnSubmitted = func(string) { submit() }
	content := []fyne.CanvasObject{Paragraph(p.Detail, look.Quiet)}
	var first fyne.Focusable = entry
	if len(p.Choices) > 0 {
		choices := Segments(p.Choices, p.Chosen, func() {})
		step := choices.OnKey
		choices.OnKey = func(key fyne.KeyName) bool {
			if IsEnter(key) {
				submit()
			}
			return IsEnter(key) || step(key)
		}
		// Someone who starts on the text must not lose it, nor have its spaces change the choice.
		choices.onRune = func(r rune) {
			if r != ' ' {
				Focus(entry)
				entry.TypedRune(r)
			}
		}
		content, first = append(content, Row(0, choices)), choices
	}
	hide = Dialog(p.Title, DialogWidth, append(content,
		Labelled(p.Label, Row(look.Near, Grow(1, entry), Button(Primary, p.Action, "Enter", submit))), failure.Container)...)
	Focus(first)
}
