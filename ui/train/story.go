package train

import (
	"fyne.io/fyne/v2"

	"namesake/app/lesson"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// story is a lesson's words, and the layout that sets them in type that grows with the window.
type story struct {
	content   *fyne.Container
	lesson    lesson.Lesson
	text, try *kit.Text
}

func newStory(showMe fyne.CanvasObject) *story {
	s := &story{text: kit.Paragraph("", large), try: kit.Paragraph("", large)}
	s.content = &fyne.Container{Layout: s, Objects: []fyne.CanvasObject{kit.Pad(look.Margin, look.Near+1, kit.Column(look.Tight, s.text,
		kit.Row(look.Near, kit.Icon(look.IconLesson, 22, look.Accent), kit.Grow(1, s.try), showMe)))}}
	return s
}

func (s *story) tell(l *lesson.Lesson) {
	s.lesson = *l
	kit.Relayout(s.content)
}

func (s *story) setType(width float32) {
	const widthPerPoint = 73
	size := max(large.Size, float32(int(width/widthPerPoint)))
	s.text.Set(s.lesson.Start.Text, look.Type{Size: size, Colour: look.Ink})
	s.try.Set(s.lesson.Try.Text, look.Type{Size: size, Bold: true, Colour: look.Accent})
}

func (s *story) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (s *story) HeightFor(objects []fyne.CanvasObject, width float32) float32 {
	s.setType(width)
	return kit.HeightFor(objects[0], width)
}

func (s *story) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	s.setType(size.Width)
	objects[0].Resize(size)
}
