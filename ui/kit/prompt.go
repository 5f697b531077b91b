package kit

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"namesake/ui/look"
)

const dialogWidth = 560

// Dialog shows content under a title, over the window, until Esc or the function that it returns.
func Dialog(title string, width float32, content ...fyne.CanvasObject) (hide func()) {
	var popUp *widget.PopUp
	hide = func() { popUp.Hide() }
	head := Row(look.Near, Grow(1, Paragraph(title, look.Title)), Button(Plain, "Back", "Esc", hide))
	body := Sized(width, 0, Pad(look.Wide, look.Margin, Column(look.Gap, append([]fyne.CanvasObject{head}, content...)...)))
	body.Resize(fyne.NewSize(width, HeightFor(body, width))) // wrapped text knows its height only once it has a width
	popUp = widget.NewModalPopUp(body, mainCanvas())
	popUp.Show()
	return hide
}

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
	entry, failure, busy := NewEntry(""), NewSlot(), false
	submit := func() {
		if busy {
			return
		}
		busy = true
		p.Submit(strings.TrimSpace(entry.Text), func(err error) {
			if busy = false; err == nil {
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
		content, first = append(content, Row(0, choices)), choices
	}
	hide = Dialog(p.Title, dialogWidth, append(content,
		Labelled(p.Label, Row(look.Near, Grow(1, entry), Button(Primary, p.Action, "Enter", submit))), failure.Container)...)
	Focus(first)
}
