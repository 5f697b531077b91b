package check

import (
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/files/scan"
	"namesake/matching/record"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// paste fills the form from the clipboard.
func (s *screen) paste() { s.fillFrom(fyne.CurrentApp().Clipboard().Content()) }

// takeBlock fills the form from a paste that holds more than one box's value.
func (s *screen) takeBlock(text string) bool {
	isBlock := scan.IsBlock(text)
	if isBlock {
		s.fillFrom(text)
	}
	return isBlock
}

// fillFrom reads a paste or a scan into the form. It checks nobody, since the officer must confirm the values first.
func (s *screen) fillFrom(text string) {
	read, err := scan.Read(text)
	if err != nil {
		s.filled.Set(kit.Failure("The form was not filled", err))
		return
	}
	if onForm, isAnother := s.form.Other(&read.Applicant); isAnother {
		s.askWhose(&read, onForm)
	} else {
		s.fill(&read)
	}
}

func (s *screen) fill(read *scan.Result) {
	doubts := append(s.form.Fill(&read.Applicant), read.Doubts...)
	tone, icon := look.Neutral, look.IconInfo
	if len(doubts) > 0 {
		tone, icon = look.Caution, look.IconCaution
	}
	said := "The form is filled from " + read.What + ". Look over each box, add what is missing, and press Enter."
	s.filled.Set(kit.Notice(tone, icon, strings.Join(append([]string{said}, doubts...), " ")))
	s.form.FocusEmpty()
}

func (s *screen) askWhose(read *scan.Result, onForm string) {
	options := []kit.Option{
		{Name: "A new applicant", Effect: "Clears the form, and starts a new application.", Do: s.clear, Default: true},
		{Name: "Another party", Effect: "Adds them to this application, as for a joint account.", Do: s.form.AddParty},
		{Name: "The person on the form", Effect: "Uses it for " + onForm + ".", Do: func() {}},
	}
	if read.Applicant.Scanned != nil {
		options[2].Effect = "Keeps what you typed. The check flags what the document contradicts."
	}
	for i, option := range options {
		options[i].Do = func() {
			option.Do()
			s.fill(read)
		}
	}
	title := record.Masked(read.Applicant.Title())
	kit.Choose("Who is "+title+"?", "The form already has "+onForm+", whose name or birth date is different.", options)
}
