package review

import (
	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/parties"
)

// withParties puts an application's parties over the header of the one that is open, to whom any ruling applies.
func (p *filePanel) withParties(header fyne.CanvasObject) fyne.CanvasObject {
	file := p.current.file
	if len(file.Parties) == 0 {
		return header
	}
	row := parties.NewRow(file.WholeAnswer(p.asSeen).Parties, file.Place(), p.openParty)
	said := "One application, " + words.Number(len(file.Parties)) + " parties. Closing the case closes it for all. " +
		"A ruling is about the party that is open; [ and ] open another."
	return kit.Column(look.Tight, kit.Paragraph(said, look.Caption), row.Content, header)
}

func (p *filePanel) openParty(place int) {
	party := p.current.file.Parties[place]
	if id := party.InquiryID(); id != "" {
		p.current.open(dossier.Subject{ID: id})
		return
	}
	p.head.Set(p.header()) // which keeps the choice on the party that is open
	cause := words.Capital(kit.Reworded(party.Now.Error)) + "."
	kit.Dialog("This party was not checked", kit.DialogWidth, kit.Paragraph(cause, look.Body))
}

// stepParty opens the next party that was checked, or the one before.
func (p *filePanel) stepParty(step int) {
	file := p.current.file
	count := len(file.Parties)
	for i := 1; i < count; i++ {
		if place := (file.Place() + i*step + count) % count; file.Parties[place].Inquiry != nil {
			p.openParty(place)
			return
		}
	}
}
