package train

import (
	"strings"

	"namesake/app/train/lesson"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/ui/look"
)

// value is one column of a form, as it was typed and as it reads.
type value struct{ typed, read string }

var valueTitles = [...]string{
	"Name", "Company", "Birth date", "Tax ID", "Address", "City", "State", "ZIP", "Phone", "Email",
}

func valuesOf(written *record.Identity, id *normalise.Identity) [len(valueTitles)]value {
	typed, read := first(written.Addresses), first(id.Addresses).SpacedLike(first(written.Addresses))
	street := read
	street.City, street.State, street.ZIP = "", "", ""
	born, taxID := "", strings.TrimSpace(id.TaxID.Kind.String()+" "+id.TaxID.Digits)
	if id.Born.Known() {
		born = words.Day(id.Born.Time())
	}
	return [...]value{
		{first(written.Names).String(), first(id.Names).String()},
		{first(written.Companies), first(id.Companies).String()},
		{written.BirthDate, born},
		{written.TaxID, taxID},
		{typed.Line, street.String()},
		{typed.City, normalise.Address{City: read.City}.String()},
		{typed.State, normalise.Address{State: read.State}.String()},
		{typed.ZIP, read.ZIP},
		{first(written.Phones), first(id.Phones)},
		{first(written.Emails), first(id.Emails)},
	}
}

func first[T any](list []T) (value T) {
	if len(list) > 0 {
		value = list[0]
	}
	return value
}

// drawReading sets the form and a record at the two edges, so that what they read as meets in the middle.
func drawReading(b board, run *lesson.Run, row *lesson.Row) {
	const titleWidth, arrow, middle, head = 84, 24, 30, 30
	form := valuesOf(&run.Trace.Applicant.Written.Identity, &run.Trace.Applicant.Read)
	filed := valuesOf(&row.Written.Identity, new(normalise.Of(&row.Written.Identity)))
	var shown []int
	for i := range valueTitles {
		if form[i].typed+form[i].read+filed[i].typed+filed[i].read != "" {
			shown = append(shown, i)
		}
	}
	cell := (b.width - titleWidth - 2*arrow - middle) / 4
	typedAt := float32(titleWidth)
	readAt := typedAt + cell + arrow
	filedReadAt := readAt + cell + middle
	filedAt := filedReadAt + cell + arrow
	step := min(42, (b.height-head-look.Tight)/float32(max(len(shown), 1)))

	height := head + step*float32(len(shown)) + look.Tight
	b.box(readAt-look.Near, 0, 2*cell+middle+2*look.Near, height, look.CardRadius, look.AccentWash)
	b.text(typedAt, head/2+2, cell, "Typed", asideBold)
	b.aligned(readAt, head/2+2, 2*cell+middle, centred, "Both read as", mediumBold.In(look.Accent))
	b.text(filedAt, head/2+2, cell, strings.TrimSpace("Record "+row.Name), asideBold)
	for place, i := range shown {
		y := head + step*(float32(place)+0.5)
		b.box(0, y-step/2, b.width, 1, 0, look.Line)
		b.text(0, y, titleWidth, valueTitles[i], aside)
		drawCell(b, typedAt, y, cell, flushLeft, form[i].typed, large)
		drawCell(b, filedAt, y, cell, flushLeft, filed[i].typed, large)
		form[i].drawRead(b, readAt, y, cell, flushRight)
		filed[i].drawRead(b, filedReadAt, y, cell, flushLeft)
		if form[i].read != "" && filed[i].read != "" {
			sign, colour := "≠", look.Amber
			if form[i].read == filed[i].read {
				sign, colour = "=", look.Accent
			}
			b.aligned(readAt+cell, y, middle, centred, sign, look.Title.In(colour))
		}
	}
}

func (v value) drawRead(b board, x, y, width, align float32) {
	if v.read == "" {
		b.aligned(x, y, width, align, "unknown", large.In(look.Faint))
		return
	}
	drawCell(b, x, y, width, align, v.read, largeBold)
}

// drawCell sets a long value on two lines, sooner than in tiny type.
func drawCell(b board, x, y, width, align float32, text string, style look.Type) {
	style = fitting(text, width, style)
	cut := strings.LastIndex(text[:len(text)*3/5], " ")
	if style.Size >= look.Body.Size || cut < 0 {
		b.aligned(x, y, width, align, text, style)
		return
	}
	style.Size = look.Body.Size
	style = fitting(text[cut+1:], width, fitting(text[:cut], width, style))
	b.aligned(x, y-8, width, align, text[:cut], style)
	b.aligned(x, y+8, width, align, text[cut+1:], style)
}
