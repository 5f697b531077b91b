package shell

import "namesake/ui/kit"

// TakeScan brings the first screen to the front, and gives it what a scanner typed.
func (s *Shell) TakeScan(text string) {
	if !s.offers(0) {
		kit.Dialog("The scan was not used, since your role cannot check applicants", kit.DialogWidth)
		return
	}
	canvas := s.Window.Canvas()
	if box, isBox := canvas.Focused().(*kit.TextBox); isBox && box.Text != "" && canvas.Overlays().Top() != nil {
		// Closing the dialog would lose what was typed in it, so the form is filled behind it.
		defer kit.Focus(box)
	} else {
		for range canvas.Overlays().List() {
			if top := canvas.Overlays().Top(); top != nil {
				top.Hide()
			}
		}
	}
	if s.front != 0 {
		s.show(0)
	}
	if take := s.page().OnScan; take != nil {
		take(text)
	}
}
