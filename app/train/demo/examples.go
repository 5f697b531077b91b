package demo

import "namesake/matching/record"

// Example is an applicant whose story the demo store tells.
type Example struct {
	Title string
	// Story says what is on file, and so what to look for in the answer.
	Story     string
	Applicant record.Applicant
}

// Examples returns the stories. Their records are in storyrecords.go.
func Examples() []Example {
	return []Example{
		example("A nickname and a move",
			"Bob has moved since an account in the name of Robert was closed for fraud, with money owed. "+
				"His father and his son share his name and his old address, but not his history.",
			details{"Bob Halloran", "1979-03-12", "531-48-2207", "77 Quarry Ln Apt 4, Larkhaven, OR 97214", "206-555-0142", ""}),
		example("Twins",
			"Maya and Mara share a surname, a birthday, a home and all but one digit of an SSN. The unpaid account is Mara's.",
			details{"Maya Okonkwo", "2001-07-19", "412-66-9034", okonkwoHome, "615-555-0117", ""}),
		example("A married name",
			"Katie Brandvold was Katherine Lindqvist when she left $340 unpaid. A new surname and a new home don't hide it.",
			details{"Katie Brandvold", "1990-11-02", "468-21-5573", brandvoldHome, "612-555-0168", "katie.b@example.com"}),
		example("A borrowed SSN",
			"Nobody on file is Derek Vantongeren, but the SSN that he gives belongs to a woman born in 1941.",
			details{
				"Derek Vantongeren", "1996-05-27", "287-34-6611",
				"930 Canyon Rd, Flintridge, AZ 85041", "602-555-0109", "",
			}),
		example("A name in another script",
			"Her passport says Наталья Соколова. One bank wrote Natalya Sokolova, and another Natasha.",
			details{"Наталья Соколова", "1987-09-23", "", sokolovaHome, "718-555-0133", ""}),
		{
			Title: "A company",
			Story: "One company is on file under two spellings, with checks returned. " +
				"Its sister at the same address has another EIN, and is another company.",
			Applicant: record.Applicant{
				Identity: details{"Tidewrack Marine Supply, L.L.C.", "", "84-3920571", tidewrackYard, "207-555-0151", ""}.company(),
			},
		},
		example("A new customer",
			"Priya is opening her first account. Nothing is on file, and nothing is wrong.",
			details{
				"Priya Raghunathan", "2005-02-14", "623-90-1748",
				"18 College Ave, Elmbrook, MI 48104", "313-555-0126", "priya.r@example.org",
			}),
		example("A fraud ring",
			"Trent's own account is in good order, but his phone is on an account closed for fraud. "+
				"Shared phones, addresses and an SSN join him to six other people.",
			details{"Trent Maddocks", "1993-08-30", "255-71-3086", ringApartment, ringPhone, ""}),
		example("A name on the watchlist",
			"Mohamed Darvoshi has no file, but the list has a Muhammad al-Darvoshi born the same day. "+
				"Another birth date clears him.",
			details{"Mohamed Abdelrahman Darvoshi", "1961-03-14", "", "", "", ""}),
	}
}

func example(title, story string, of details) Example {
	return Example{Title: title, Story: story, Applicant: record.Applicant{Identity: of.person()}}
}

// details are an identity in brief.
type details struct{ name, born, taxID, address, phone, email string }

func (d details) person() record.Identity {
	id := d.unnamed()
	id.Names = []record.Name{{Full: d.name}}
	return id
}

func (d details) company() record.Identity {
	id := d.unnamed()
	id.Companies = []string{d.name}
	return id
}

func (d details) unnamed() record.Identity {
	return record.Identity{
		BirthDate: d.born, TaxID: d.taxID,
		Addresses: listed(record.Address{Line: d.address}), Phones: listed(d.phone), Emails: listed(d.email),
	}
}
