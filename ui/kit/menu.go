package kit

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/ui/look"
)

// MenuItem is a line of a menu. One with nothing to do is dimmed.
type MenuItem struct {
	Label, Keys string
	Do          func()
}

// MenuGroup is some items under a title.
type MenuGroup struct {
	Title string
	Items []MenuItem
}

// Menu shows a group and, beside it, some others, in a Flyout. The arrows move through it, and Enter chooses.
func Menu(left float32, first MenuGroup, others ...MenuGroup) (hide func()) {
	const columnWidth, lineHeight, aroundLines = 340, 24, 80
	// What a low window has no room for goes on in the second column.
	if most := max(1, int((mainCanvas().Size().Height-aroundLines)/lineHeight)); len(first.Items) > most {
		others = slices.Insert(others, 0, MenuGroup{Title: first.Title + ", continued", Items: first.Items[most:]})
		first.Items = first.Items[:most]
	}
	columns := [][]MenuGroup{{first}, others}
	var panes []fyne.CanvasObject
	var usable [][]*Control
	for _, groups := range columns {
		lines, controls := menuColumn(groups, func() { hide() })
		panes = append(panes, Rule(), Grow(1, lines))
		if len(controls) > 0 {
			usable = append(usable, controls)
		}
	}
	linkArrows(usable)
	hide = Flyout(left, columnWidth*float32(len(columns)), Pad(look.Near, look.Near, Panes(look.Near, panes[1:]...)))
	if len(usable) > 0 {
		Focus(usable[0][0])
	}
	return hide
}

func menuColumn(groups []MenuGroup, hide func()) (lines *fyne.Container, usable []*Control) {
	lines = Column(0)
	for _, group := range groups {
		lines.Objects = append(lines.Objects, Pad(look.Near, look.Near-2, NewText(group.Title, look.Label)))
		for _, item := range group.Items {
			control := menuLine(item, hide)
			lines.Objects = append(lines.Objects, control)
			if !control.Disabled() {
				usable = append(usable, control)
			}
		}
	}
	return lines, usable
}

func menuLine(item MenuItem, hide func()) *Control {
	label, keys := look.Body, look.Caption
	if item.Do == nil {
		label, keys = label.In(look.Faint), keys.In(look.Faint)
	}
	face := Pad(look.Near, 3, Row(look.Near, Grow(1, Paragraph(item.Label, label)), NewText(item.Keys, keys)))
	control := NewControl(face, func(c *Control, p *Pen) {
		if !c.Disabled() {
			Plain.paint(c, p, look.ControlRadius)
		}
	}, func() {
		hide()
		item.Do()
	})
	control.SetEnabled(item.Do != nil)
	return control
}

// linkArrows has Up and Down go through all the lines in turn, and Left and Right cross to another column.
func linkArrows(columns [][]*Control) {
	all := slices.Concat(columns...)
	for across, column := range columns {
		for down, control := range column {
			beside := func(by int) *Control {
				other := columns[(across+by+len(columns))%len(columns)]
				return other[min(down, len(other)-1)]
			}
			after := func(by int) *Control { return all[(slices.Index(all, control)+by+len(all))%len(all)] }
			targets := map[fyne.KeyName]*Control{
				fyne.KeyUp: after(-1), fyne.KeyDown: after(1), fyne.KeyLeft: beside(-1), fyne.KeyRight: beside(1),
				fyne.KeyHome: all[0], fyne.KeyEnd: all[len(all)-1],
			}
			control.OnKey = func(key fyne.KeyName) bool {
				target, moves := targets[key]
				if moves {
					Focus(target)
				}
				return moves
			}
		}
	}
}
