package demo

import (
	"time"

	"namesake/matching/record"
)

// Example is an applicant whose story the demo store tells.
type Example struct {
	// Group is the heading under which the example is offered. The examples of a group stand together.
	Group string
	Title string
	// Story says what is on file, and so what to look for in the answer.
	Story     string
	Applicant record.Applicant
	// Parties are all who apply, where there are several. Applicant is then the first of them.
	Parties []record.Applicant
}

// Applicants returns every party to the example's application.
func (e *Example) Applicants() []record.Applicant {
	if len(e.Parties) == 0 {
		return []record.Applicant{e.Applicant}
	}
	return e.Parties
}

// Examples returns the stories. Their records are in storyrecords.go, and their pasts in storyapplications.go.
func Examples() []Example { return examplesOn(time.Now()) }

func examplesOn(today time.Time) (all []Example) {
	add := func(group string, examples []Example) {
		for _, e := range examples {
			e.Group = group
			all = append(all, e)
		}
	}
	add("Who is applying", identityExamples())
	add("Stolen and invented identities", fraudExamples())
	add("What investigators have found", findingExamples())
	add("Honest people", honestExamples(today))
	add("Several parties", partyExamples())
	return all
}

func identityExamples() []Example {
	return []Example{
		example("A nickname and a move",
			"Bob has moved since an account in the name of Robert was closed for fraud, with money owed. "+
				"His father and his son share his name and his old address, but not his history.",
			details{"Bob Halloran", "1979-03-12", "531-48-2207", "77 Quarry Ln Apt 4, Larkhaven, OR 97214", "206-555-0142", ""}),
		example("Twins",
			"Maya and Mara share a last name, a birthday, a home and all but one digit of an SSN. The debt is Mara's.",
			details{"Maya Okonkwo", "2001-07-19", "412-66-9034", okonkwoHome, "615-555-0117", ""}),
		example("A married name",
			"Katie Brandvold was Katherine Lindqvist when she left $340 unpaid. A new last name and a new home don't hide it.",
			details{"Katie Brandvold", "1990-11-02", "468-21-5573", brandvoldHome, "612-555-0168", "katie.b@example.com"}),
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
		example("A name on the watchlist",
			"Mohamed Darvoshi has no file, but the list has a Muhammad al-Darvoshi born the same day. "+
				"Another birth date clears him.",
			details{"Mohamed Abdelrahman Darvoshi", "1961-03-14", "731-26-4059", "45 Cedar Ave, Elmbrook, MI 48104", "", ""}),
	}
}

func fraudExamples() []Example {
	return []Example{
		example("A fraud ring",
			"Trent's own account is in good order, but his phone is on an account closed for fraud. "+
				"Shared phones, addresses and an SSN join him to six other people.",
			details{"Trent Maddocks", "1993-08-30", "255-71-3086", ringApartment, ringPhone, ""}),
		example("A thief's phone",
			"Judith is real, but her address, phone and email are all new. "+
				"Four strangers from four states have applied with that phone.",
			details{
				judith.name, judith.born, judith.taxID, "77 Keno St Apt 30, Silver Flats, NV 89104",
				thiefsPhone, "jferncastle@example.net",
			}),
		{
			Title: "A company with a fraudster's phone",
			Story: "The company is new and has no file. Its phone is that of Dale Rutkowski, who was closed for fraud.",
			Applicant: record.Applicant{Identity: details{
				"Rutkowski Hauling LLC", "", "88-4162739", "19 Spur Rd, Redgate, GA 30336", ringSpare, "",
			}.company()},
		},
		example("A borrowed SSN",
			"Nobody on file is Derek Vantongeren, but the SSN that he gives belongs to a woman born in 1941.",
			details{
				"Derek Vantongeren", "1996-05-27", "287-34-6611",
				"930 Canyon Rd, Flintridge, AZ 85041", "602-555-0109", "",
			}),
		example("A child's SSN",
			"The SSN is on the account of a young girl, who would not find out for years.",
			details{"Roland Metcalfe", "1984-10-30", childsSSN, "212 Quarry St, Grayfield, IL 60629", "773-555-0196", ""}),
		{
			Title: "A dead man's papers",
			Story: "The SSN and the driver's license are those of Arthur Kowalczyn, who has died.",
			Applicant: record.Applicant{Identity: details{
				"Neil Farraday", "1987-01-09", deadMansSSN, "503 Canal St, Ironmere, IN 46402", "219-555-0140", "",
			}.withDocument(deadMansLicense)},
		},
		example("A tax ID for sale",
			"No record has this SSN, but three other people have applied with it, each at another bank.",
			details{"Curtis Vandeleur", "1992-03-02", soldSSN, "47 Prairie Ave, Corn Hill, IA 52402", "319-555-0161", ""}),
		example("A second tax ID",
			"Desmond has no file. He applied at another bank not long ago, with an SSN that is nothing like this one.",
			details{"Desmond Achterberg", "1983-12-19", "356-91-4472", desmondsHome, "314-555-0153", ""}),
		example("A fraudster in disguise",
			"Gregory Stavenhagen was closed for fraud. "+
				"He is back under a new last name, with his birth date and SSN each a little off.",
			details{
				"Gregory Landry", "1982-05-19", "438-75-2961", "86 Pelican Ave, Gulf Harbor, MS 39501", "228-555-0185", "",
			}),
	}
}

func findingExamples() []Example {
	return []Example{
		example("A confirmed fraud's phone",
			"An investigator confirmed that Calvin Roskelley was invented. Here is his phone, under a new name.",
			details{
				"Wesley Thornquist", "1989-11-15", "527-83-6104", "35 Saguaro Dr, Flintridge, AZ 85041", confirmedPhone, "",
			}),
		example("An impostor returns",
			"An investigator ruled that this applicant is not Eleanor Whitcombe. The same form is now held at any bank.",
			impostor),
		example("The impostor's victim",
			"The real Eleanor, at her own address and phone, keeps her file. The officer is told that she was a victim.",
			eleanor),
	}
}

func honestExamples(today time.Time) []Example {
	return []Example{
		example("A new customer",
			"Priya is opening her first account. Nothing is on file, and nothing is wrong.",
			details{
				"Priya Raghunathan", "2005-02-14", "623-90-1748",
				"18 College Ave, Elmbrook, MI 48104", "313-555-0126", "priya.r@example.org",
			}),
		example("A family with one phone",
			"Sofia's parents and her brother have all applied with this phone. They are one household, and no ring.",
			details{"Sofia Echeverri", "2005-05-23", "649-40-2716", familyHome, familyPhone, ""}),
		example("A workplace",
			"Three colleagues have applied with this phone. It has long been on file as their sawmill's, so nothing is wrong.",
			details{"Anders Quillfeldt", "1980-04-07", "516-92-3845", "240 Spruce St, Timberlow, MT 59801", switchboard, ""}),
		example("A clerk's slip",
			"One bank swapped Paul's SSN with his wife's. The officer is told, and he is not stopped.",
			paul),
		{
			Title: "A form in a hurry",
			Story: "Yvonne wrote 1909 for 1990, and a ZIP code in another state. Her license has expired. Ask her again.",
			Applicant: record.Applicant{DocumentExpires: yearsAgo(today, 1) + "-08-27", Identity: details{
				"Yvonne Delacorte", "1909-08-27", "552-73-4180", "341 Fig St, San Telmo, CA 59816", "916-555-0178", "",
			}.withDocument("D4471902"), Scanned: &record.Scan{Identity: record.Identity{
				Names: []record.Name{{Full: "YVONNE DELACORTE"}}, BirthDate: "1990-08-27", Documents: []string{"D4471902"},
			}}},
		},
		example("A teenager with a PO box",
			"Jonah is under 18, and gives only a PO box and no tax ID. None of that is a sign of fraud.",
			details{
				"Jonah Wetherall", yearsAgo(today, 16) + "-06-18", "", "PO Box 212, Elk Crossing, MT 59847", "406-555-0193", "",
			}),
	}
}

func partyExamples() []Example {
	const (
		home, homePhone = "64 Larch Ct, Elmbrook, MI 48104", "313-555-0172"
		shop, shopPhone = "9 Foundry Way, Grayfield, IL 60629", "773-555-0164"
	)
	party := func(role record.Role, of details) record.Applicant {
		return record.Applicant{Role: role, Identity: of.person()}
	}
	return []Example{
		application("A couple",
			"Tomas and Ingrid open a joint account. They have two last names, one home and one phone, and nothing is wrong.",
			party(record.Holder, details{"Tomas Villareal", "1988-04-21", "374-58-2096", home, homePhone, ""}),
			party(record.JointHolder, details{"Ingrid Solheim", "1990-09-06", "476-13-8852", home, homePhone, ""})),
		application("A company and its owners",
			"The company, its controller and one owner are clear, though all give the shop's phone. "+
				"The other owner may be on the watchlist, so the whole application is held.",
			record.Applicant{
				Role:     record.Holder,
				Identity: details{"Copperline Cabinetry LLC", "", "86-2740915", shop, shopPhone, ""}.company(),
			},
			party(record.Owner, details{
				"Lucille Abernathy", "1972-01-30", "341-62-7718", "118 Alder St, Grayfield, IL 60629", shopPhone, "",
			}),
			party(record.Owner, details{
				"Mohamed Abdelrahman Darvoshi", "1961-03-14", "731-26-4059", "45 Cedar Ave, Elmbrook, MI 48104", shopPhone, "",
			}),
			party(record.Controller, details{
				"Warren Nakagawa", "1981-07-12", "575-29-4403", "730 Dune Rd, Ironmere, IN 46402", shopPhone, "",
			})),
	}
}

func application(title, story string, parties ...record.Applicant) Example {
	return Example{Title: title, Story: story, Applicant: parties[0], Parties: parties}
}

func example(title, story string, of details) Example {
	return Example{Title: title, Story: story, Applicant: record.Applicant{Identity: of.person()}}
}
