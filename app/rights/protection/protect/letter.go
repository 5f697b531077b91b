package protect

import (
	"context"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/matching/record"
	"namesake/store"
)

// LetterRequest asks for the letter that tells a consumer how a protection stands.
type LetterRequest struct {
	ID string `json:"protection_id"`
	letter.Mailing
	// BankContact is the address and phone number of the bank whose record a rescinded block has put back.
	BankContact string `json:"bank_contact,omitempty"`
}

// letterData is what the templates may print.
type letterData struct {
	Name, Address, Reference string
	// Kind and Reason are as in a Protection. Over says that it was removed or rescinded, or has expired.
	Kind, Reason string
	Over         bool
	// LiftedFrom and LiftedThrough are set while a lifting is under way or to come.
	Placed, Expires, Ended, LiftedFrom, LiftedThrough time.Time
	Phone, BankContact                                string
	Items                                             []record.Ref
}

var (
	freezeLetter = declareLetter("freeze", "That a security freeze is in place, lifted or removed",
		protection.Freeze,
		letter.Requirement{What: "how to lift the freeze", English: "lift", Spanish: "levant"})
	alertLetter = declareLetter("alert", "That a fraud or active duty alert is in place or has ended",
		protection.InitialAlert,
		letter.Requirement{What: "how to reach the Consumer Financial Protection Bureau", English: "consumerfinance.gov"})
	blockLetter = declareLetter("block", "That records are blocked after an identity theft, or no longer are",
		protection.Block,
		letter.Requirement{What: "the blocked records", English: sampleItem.ID})

	sampleItem = record.Ref{Source: "Harbor Savings", ID: "R7731"}
)

func declareLetter(name, about string, kind protection.Kind, required ...letter.Requirement) string {
	day := time.Date(2027, time.March, 1, 0, 0, 0, 0, time.UTC)
	placed := letterData{
		Name: "Maria Delgado", Address: "418 Alder Street, Spokane, WA 99201", Reference: "5f0c21aa", Kind: string(kind),
		Placed: day, Expires: day.AddDate(1, 0, 0), Phone: "(509) 555-0142", Items: []record.Ref{sampleItem},
	}
	lifted, ended := placed, placed
	lifted.LiftedFrom, lifted.LiftedThrough = day, day
	ended.Over, ended.Ended, ended.Reason = true, day, string(protection.InError)
	samples := []any{placed, lifted, ended}
	return letter.Declare(letter.Kind{Name: name, About: about, Samples: samples, Required: required})
}

// Letter writes the confirmation of a protection as it stands today. It is audited.
func Letter(ctx context.Context, s *store.Store, request LetterRequest) (letter.Letter, error) {
	if err := request.Check(); err != nil {
		return letter.Letter{}, err
	}
	k, err := protection.Get(ctx, s, request.ID)
	if err != nil {
		return letter.Letter{}, err
	}
	name := alertLetter
	switch k.Kind {
	case protection.Freeze:
		name = freezeLetter
	case protection.Block:
		name = blockLetter
	}
	written, err := letter.Fill(ctx, s, name, request.Language, letterDataOf(k, &request))
	if err != nil {
		return letter.Letter{}, err
	}
	return written, audit.RecordOn(ctx, s, k.ID, audit.Letter, k.Kind.Title()+" of "+k.Name+": "+k.Standing())
}

func letterDataOf(k *protection.Kept, request *LetterRequest) letterData {
	data := letterData{
		Name: k.Name, Address: request.Address, Reference: k.ID, Kind: string(k.Kind), Reason: string(k.Reason),
		Over: k.IsOver(), Placed: k.PlacedAt.Local(), Expires: k.Expires.Local(), Ended: k.OverAt().Local(), Phone: k.Phone,
		BankContact: request.BankContact, Items: k.Items,
	}
	if k.LiftedUntil.After(time.Now()) {
		data.LiftedFrom, data.LiftedThrough = k.LiftedFrom.Local(), k.LastLiftedDay().Local()
	}
	return data
}
