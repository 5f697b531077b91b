package check

import (
	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

// legend explains the verdicts, where there are no examples to show them.
func legend() fyne.CanvasObject {
	card := func(verdict answer.Verdict, meaning string) fyne.CanvasObject {
		return kit.Card(result.VerdictSign(verdict).Badge(), kit.Paragraph(meaning, look.Quiet))
	}
	return kit.Grid(look.Near+2, 140,
		card(answer.Match, "This is the applicant. Their accounts and flags count."),
		card(answer.Review, "This may be the applicant. Ask for more before you rely on it."),
		card(answer.Different, "This is someone else, often a relative. Their history does not count."))
}

func welcome(referrals, gallery, legend fyne.CanvasObject) fyne.CanvasObject {
	const widest = 1000
	invitation := kit.Column(look.Tight,
		kit.Paragraph("Who is asking to open an account?", look.Display),
		kit.Paragraph("Scan their license or passport, paste their details, or type what the application says. "+
			"Then press Enter. A name with a birth date or a tax ID is a good start.", look.Lead.In(look.Muted)))
	page := kit.Column(look.Wide, kit.Column(look.Tight, invitation, referrals), gallery, legend)
	return kit.Scroll(kit.Pad(look.Gap, look.Tight, kit.Column(0, kit.Grow(2), kit.AtMost(widest, page), kit.Grow(3))))
}
