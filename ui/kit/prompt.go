package kit

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/ui/look"
)

// Field is a line of text that a Prompt asks for besides its own.
type Field struct {
	Label, Hint string
	// Text has what the line starts as, and is kept up with what is typed.
	Text *string
}

// Prompt asks for a line of text before something is done.
type Prompt struct {
	Title, Detail string
	// Warning, if any, stands out under the detail.
	Warning string
	// Label names the text, which starts as Text. Action names the button.
	Label, Text, Action string
	// Long gives the text room for several sentences.
	Long bool
	// Lines lets the text have several lines. Ctrl+Enter then submits it.
	Lines bool
	// OnChanged, if set, is told the text as it is typed.
	OnChanged func(text string)
	// IfEmpty, if set, is said in place of submitting no text.
	IfEmpty string
	// Working, if set, is said until Submit is done.
	Working string
	// Choices, if any, are offered first, and set Chosen.
	Choices []Choice
	Chosen  *int
	// Fields, if any, come before the text. Enter goes from each to the next.
	Fields []Field
	// Switches, if any, come after the fields.
	Switches []fyne.CanvasObject
	// First, if set, is one of the switches, and starts with the focus. TextFirst gives that to the text.
	First     fyne.Focusable
	TextFirst bool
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
	line := p.line(textBox, submit)
	textBox.Replace(p.Text)
	textBox.OnChanged = p.OnChanged
	textBox.OnSubmitted = func(string) { submit() }
	content := []fyne.CanvasObject{Paragraph(p.Detail, look.Quiet)}
	if p.Warning != "" {
		content = append(content, Notice(look.Caution, look.IconStop, p.Warning))
	}
	fields, firstBox := p.fields(textBox)
	var first fyne.Focusable = firstBox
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
				Focus(firstBox)
				firstBox.TypedRune(r)
			}
		}
		content = append(content, choices)
		first = choices
	}
	content = append(append(content, fields...), p.Switches...)
	content = append(content, Labelled(p.Label, line), failure.Container)
	hide = Dialog(p.Title, DialogWidth, content...)
	if p.Long || p.Lines { // The end of a wrapped text is known only once it has its width.
		textBox.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown})
	}
	if p.TextFirst {
		first = textBox
	}
	Focus(cmp.Or(p.First, first))
}

// line puts the button beside the text, or under a long one.
func (p Prompt) line(textBox *TextBox, submit func()) fyne.CanvasObject {
	key := "Enter"
	switch {
	case p.Lines:
		textBox.keepLines()
		key = "Ctrl+Enter"
	case p.Long:
		textBox.wrap()
	default:
		return Row(look.Near, Grow(1, textBox), Button(Primary, p.Action, key, submit))
	}
	return Column(look.Near, textBox, Row(0, Grow(1), Button(Primary, p.Action, key, submit)))
}

// fields returns a grid of the fields, if there are any, and the box that comes first.
func (p Prompt) fields(last *TextBox) (grid []fyne.CanvasObject, first *TextBox) {
	const leastWidth = 220
	first = last
	var cells []fyne.CanvasObject
	for _, field := range slices.Backward(p.Fields) {
		box, next := NewTextBox(field.Hint), first
		box.Replace(*field.Text)
		box.OnChanged = func(text string) { *field.Text = strings.TrimSpace(text) }
		box.OnSubmitted = func(string) { Focus(next) }
		cells, first = slices.Insert(cells, 0, fyne.CanvasObject(Labelled(field.Label, box))), box
	}
	if cells != nil {
		grid = append(grid, Grid(look.Gap, leastWidth, cells...))
	}
	return grid, first
}
