package train

import (
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app/train/course"
	"namesake/matching/answer"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/parties"
	"namesake/ui/result"
	"namesake/ui/session"
)

const courseTitle = "The course for officers"

// courseView asks a question beside the Check screen's own view of an answer, and gives the score at the end.
type courseView struct {
	courseState
	content fyne.CanvasObject
	inView  func() bool
	zoom    *zoom
	result  *parties.View
	// shown is the answer that result has.
	shown *answer.Answer

	place                *kit.Text
	progress             *kit.Drawing
	question, score      kit.Slot
	asking               fyne.CanvasObject
	scroll               *container.Scroll
	next, again, restart *kit.Control
	choices              []*kit.Control
}

func newCourseView(s *session.Session, inView func() bool, leave func()) *courseView {
	const questionWidth, answerWidth, progressWidth = 290, 480, 200
	v := &courseView{
		zoom: &zoom{by: 1}, result: parties.NewView(), place: kit.NewText("", aside),
		question: kit.NewSlot(), score: kit.NewSlot(), inView: inView,
	}
	v.courseState = courseState{session: s, changed: v.draw}
	v.next = kit.Button(kit.Primary, "Next", "Enter", func() { v.turn(1) })
	v.again = kit.Button(kit.Primary, "Try the missed ones again", "", func() { v.begin(v.round.Missed()) })
	v.restart = kit.Button(kit.Secondary, "Start over", "", v.courseState.restart)
	v.progress = kit.NewDrawing(progressWidth, look.Near, v.drawProgress)
	header := kit.Row(look.Gap, kit.Button(kit.Secondary, "Lessons", "", leave),
		kit.Grow(1, kit.NewText(courseTitle, look.Title)), v.place, v.progress)
	v.scroll = kit.Scroll(kit.Pad(look.Margin, look.Gap, v.question.Container))
	side := kit.Panel(kit.Column(0, kit.Grow(1, v.scroll), kit.Pad(look.Margin, look.Near, v.next)))
	v.asking = kit.Panes(look.Near, kit.Flex(questionWidth, 1, side), kit.Flex(answerWidth, 2, v.result.Content))
	v.content = v.zoom.around(kit.Column(look.Near, header, kit.Grow(1, v.asking, v.score.Container)))
	v.zoom.watch(func() {
		if len(v.round.Questions) > 0 {
			fyne.Do(v.draw) // The zoom changes in the middle of a layout.
		}
	})
	s.OnSwitch(func() {
		if len(v.round.Questions) > 0 {
			v.check() // The switch dropped whatever was running, and may have changed what the user is shown.
		}
	})
	return v
}

// resume goes on from where the course was left.
func (v *courseView) resume() {
	if len(v.round.Questions) == 0 {
		v.courseState.restart()
	}
	v.focus()
}

func (v *courseView) focus() {
	switch {
	case !v.inView():
	case v.round.Over() && len(v.round.Missed()) > 0:
		kit.Focus(v.again)
	case v.round.Over():
		kit.Focus(v.restart)
	case v.next.Visible():
		kit.Focus(v.next)
	default:
		// No choice starts with the focus, or a second press of Enter would answer the next question.
		kit.Unfocus()
	}
}

func (v *courseView) draw() {
	round := &v.round
	kit.Show(v.asking, v.err == nil && !round.Over())
	v.place.Set("", aside)
	switch {
	case v.err != nil:
		v.score.Set(kit.Panel(kit.Trouble("The question could not be shown", v.err, v.restart)))
	case round.Over():
		v.score.Set(v.scoreCard())
	default:
		v.score.Set()
		v.place.Set(fmt.Sprintf("Question %d of %d", round.At+1, len(round.Questions)), aside)
		v.drawQuestion(round.Question(), round.Chosen(round.At))
	}
	if v.shown != v.answer {
		v.shown = v.answer
		v.result.Set(v.answer)
	}
	v.progress.Refresh()
	kit.Relayout(v.place)
	v.focus()
}

// style zooms type, though never to less than the answer's beside it.
func (v *courseView) style(style look.Type) look.Type {
	style = v.zoom.of(style)
	style.Size = max(style.Size, look.Body.Size)
	return style
}

func (v *courseView) drawQuestion(q *course.Question, chosen *course.Choice) {
	lines := []fyne.CanvasObject{kit.Paragraph(q.Text, v.style(large))}
	v.choices = nil
	switch {
	case chosen == nil:
		lines = append(lines, kit.Paragraph("Read the answer. What do you do?", v.style(largeBold)))
		for i := range q.Choices {
			number := v.zoom.drawing(26, 26, func(b board) { b.letter(0, b.height/2, strconv.Itoa(i+1), true) })
			face := kit.Row(look.Gap, number, kit.Grow(1, kit.Paragraph(q.Choices[i].Text, v.style(medium))))
			v.choices = append(v.choices, kit.Tile(face, func() { v.choose(i) }))
			lines = append(lines, v.choices[i])
		}
		lines = append(lines, kit.Paragraph("Click a choice, or press its number.", look.Caption))
	case chosen.Right:
		lines = append(lines, v.verdict(result.Sign{Word: "Right", Icon: look.IconDone, Tone: look.Good}, chosen))
	default:
		lines = append(lines,
			v.verdict(result.Sign{Word: "Not quite", Icon: look.IconDifferent, Tone: look.Danger}, chosen),
			v.verdict(result.Sign{Word: "The right choice", Icon: look.IconDone, Tone: look.Good}, q.Right()))
	}
	if chosen != nil {
		lines = append(lines, kit.Paragraph("The answer says: “"+q.Quote+"”", v.style(aside)))
	}
	kit.Show(v.next, chosen != nil)
	v.scroll.Offset = fyne.Position{}
	v.question.Set(kit.Column(look.Near, lines...))
}

func (v *courseView) verdict(sign result.Sign, choice *course.Choice) fyne.CanvasObject {
	title := kit.Row(look.Near, kit.Icon(sign.Icon, 18, sign.Tone.Ink),
		kit.NewText(sign.Word, v.style(mediumBold.In(sign.Tone.Ink))))
	return kit.Layers(kit.Fill(sign.Tone.Wash, look.ControlRadius), kit.Pad(look.Gap, look.Near, kit.Column(2,
		title, kit.Paragraph(choice.Text, v.style(mediumBold)), kit.Paragraph(choice.Why, v.style(medium)))))
}

// drawProgress has a bar for each question, in the color of how it went.
func (v *courseView) drawProgress(p *kit.Pen) {
	const gap = 3
	step := (p.Width + gap) / float32(len(v.round.Questions))
	for i := range v.round.Questions {
		fill := look.Border
		switch chosen := v.round.Chosen(i); {
		case chosen != nil && chosen.Right:
			fill = look.Good.Ink
		case chosen != nil:
			fill = look.Danger.Ink
		case i == v.round.At:
			fill = look.Accent
		}
		p.Box(float32(i)*step, 0, step-gap, p.Height, 2, fill)
	}
}

func (v *courseView) scoreCard() fyne.CanvasObject {
	const widest, leastTopicWidth = 760, 330
	asked, missed := len(v.round.Questions), len(v.round.Missed())
	advice := "You read each answer as it was meant. At the desk, start with the banner and follow its next step."
	if missed > 0 {
		advice = "Go through the ones that you missed again. The banner's next step always says what to do."
	}
	topics := make([]fyne.CanvasObject, asked)
	for i := range topics {
		badge := kit.Badge("Missed", look.IconDifferent, look.Danger)
		if v.round.Chosen(i).Right {
			badge = kit.Badge("Right", look.IconDone, look.Good)
		}
		topic := kit.Paragraph(v.round.Questions[i].Topic, v.style(medium))
		topics[i] = kit.Row(look.Near, kit.Sized(80, 0, badge), kit.Grow(1, topic))
	}
	kit.Show(v.again, missed > 0)
	card := kit.Column(look.Margin,
		kit.NewText(fmt.Sprintf("You got %d of %d right", asked-missed, asked), v.style(look.Display)),
		kit.Paragraph(advice, v.style(large)),
		kit.Grid(look.Near, leastTopicWidth*v.zoom.by, topics...),
		kit.Row(look.Near, v.again, v.restart),
		kit.Paragraph("Nothing from this course is saved or logged.", v.style(aside)))
	return kit.Panel(kit.Scroll(kit.Pad(look.Margin, look.Margin,
		kit.Column(0, kit.Grow(1), kit.AtMost(widest*v.zoom.by, card), kit.Grow(2)))))
}

func (v *courseView) key(key fyne.KeyName) {
	focused := slices.IndexFunc(v.choices, func(c *kit.Control) bool { return c.Focused })
	switch number, err := strconv.Atoi(string(key)); {
	case err == nil:
		v.choose(number - 1)
	case key == fyne.KeyPageDown:
		v.turn(1)
	case key == fyne.KeyPageUp:
		v.turn(-1)
	case len(v.choices) > 0 && (key == fyne.KeyUp || key == fyne.KeyDown):
		kit.Focus(nearest(v.choices, focused+arrowSteps[key]))
	}
}
