package kit

import (
	"strings"

	"fyne.io/fyne/v2"

	"namesake/ui/look"
)

// Prompt asks for a line of text before something is done.
type Prompt struct {
	Title, Detail string
	// Warning, if any, stands out under the detail.
	Warning string
	// Label names the text, which starts as Text. Action names the button.
	Label, Text, Action string
	// IfEmpty, if set, is said in place of submitting no text.
	IfEmpty string
	// Working, if set, is said until Submit is done.
	Working string
	// Choices, if any, are offered first, and set Chosen.
	Choices []Choice
	Chosen  *int
	// Submit does the thing, and calls done. After an error the prompt stays, with what was typed.
	Submit func(text string, done func(error))
}

// Show opens the prompt.
func (p Prompt) Show() {
	var hide func()
	var busy bool
	textBox, failure := NewTextBox(""), NewSlot()
	submit := func() {
		if busy {
			return
		}
		text := strings.TrimSpace(textBox.Text)
		if text == "" && p.IfEmpty != "" {
			failure.Set(Notice(look.Danger, look.IconWarning, p.IfEmpty))
			return
		}
		busy = true
		if p.Working != "" {
			failure.Set(Notice(look.Info, look.IconClock, p.Working))
		}
		p.Submit(text, func(err error) {
			busy = false
			if err == nil {
				hide()
			} else {
				failure.Set(Failure("Not done", err))
			}
		})
	}
	textBox.Replace(p.Text)
	textBox.OnSubmitted = func(string) { submit() }
	content := []fyne.CanvasObject{Paragraph(p.Detail, look.Quiet)}
	if p.Warning != "" {
		content = append(content, Notice(look.Caution, look.IconStop, p.Warning))
	}
	var first fyne.Focusable = textBox
	if len(p.Choices) > 0 {
		choices := radios(p.Choices, p.Chosen)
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
				Focus(textBox)
				textBox.TypedRune(r)
			}
		}
		content = append(content, choices)
		first = choices
	}
	line := Row(look.Near, Grow(1, textBox), Button(Primary, p.Action, "Enter", submit))
	content = append(content, Labelled(p.Label, line), failure.Container)
	hide = Dialog(p.Title, DialogWidth, content...)
	Focus(first)
}
