package demo

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"namesake/matching/record"
)

const (
	thiefsPhone    = "702-555-0163"
	soldSSN        = "318-72-5096"
	confirmedPhone = "520-555-0147"
	familyPhone    = "505-555-0136"
	familyHome     = "27 Mesquite Loop, Arroyo Verde, NM 87110"
	desmondsHome   = "2209 Carondel Ave, Rivergate, MO 63118"
)

// impostor gives Eleanor Whitcombe's identity, with an address, a phone and an email of his own.
var impostor = details{
	"Eleanor Whitcombe", "1964-08-09", "224-51-7830", "1180 Depot St Apt 9, Saltgrass, FL 33605",
	"813-555-0191", "e.whitcombe64@example.net",
}

// storyApplication is an application that an example's story needs. None is over 55 days old, so that all are still
// within the rules' 90 days on the last day of the demo's month.
type storyApplication struct {
	daysAgo, bank int
	details
	sequel sequel
}

// sequel is what came of an application, if anything did.
type sequel struct {
	// record is the ID of the account that the bank opened. If anything is owed, it has been closed for fraud.
	record, owed string
	// referral is the officer's note, and finding that of the investigator who confirmed the concern.
	referral, finding string
	// isImpostor says that the applicant was ruled an impostor of the person whom they matched.
	isImpostor bool
}

// storyApplications lists the applications, oldest first.
func storyApplications() []storyApplication {
	all := slices.Concat(stolenIdentities(), inventedChain(), taxIDsInUse(), investigated(), lookAlikes())
	slices.SortStableFunc(all, func(a, b storyApplication) int { return cmp.Compare(b.daysAgo, a.daysAgo) })
	return all
}

// stolenIdentities are real people, at their real addresses, with the phone on which the thief takes the bank's call.
func stolenIdentities() []storyApplication {
	stolen := func(victim details, email string) details {
		victim.phone, victim.email = thiefsPhone, email
		return victim
	}
	return []storyApplication{
		{19, 1, stolen(gloria, "gpennifold@example.net"), sequel{}},
		{16, 3, stolen(walter, "wishimaru@example.net"), sequel{}},
		{11, 0, stolen(denise, "dcarrowmore@example.net"), sequel{}},
		{4, 4, stolen(harold, "hvanterpool@example.net"), sequel{}},
	}
}

// inventedChain is people with no past, each of whom shares a phone or an email with the next.
func inventedChain() []storyApplication {
	return []storyApplication{
		{55, 2, details{
			"Marcus Tellwright", "1991-02-17", "634-20-8157", "415 Bayou Bend Apt 21, Cypress Hollow, TX 77036",
			"713-555-0104", "mt.ventures@example.com",
		}, sequel{record: "MARCUS-1", owed: "9340.00"}},
		{48, 5, details{
			"Alina Dovrey", "1994-10-03", "641-37-2908", "7702 Pecan Row, Cypress Hollow, TX 77081",
			"832-555-0159", "mt.ventures@example.com",
		}, sequel{record: "ALINA-1"}},
		{23, 0, details{
			"Preston Quayleby", "1988-06-29", "629-84-4613", "96 Gantry St Unit 5, Port Averill, TX 77502",
			"832-555-0159", "pq.holdings@example.org",
		}, sequel{}},
		{15, 3, details{
			"Noelle Harkaway", "1997-01-12", "638-15-9742", "2301 Sandpiper Dr, Port Averill, TX 77571",
			"281-555-0188", "pq.holdings@example.org",
		}, sequel{}},
		{6, 1, details{
			"Silas Brandreth", "1990-09-08", "645-62-3381", "58 Tallow Ct, Cypress Hollow, TX 77099",
			"281-555-0188", "sbrandreth@example.com",
		}, sequel{}},
	}
}

// taxIDsInUse has three buyers of one number, and a man who will come back with another.
func taxIDsInUse() []storyApplication {
	return []storyApplication{
		{21, 4, details{
			"Tamsin Orlovsky", "1986-04-14", soldSSN, "839 Kiln St, Grayfield, IL 60623", "773-555-0112", "",
		}, sequel{}},
		{13, 2, details{
			"Jerome Callowhill", "1979-11-26", soldSSN, "14 Tamarack Ave, Ironmere, IN 46404", "219-555-0175", "",
		}, sequel{}},
		{8, 5, details{
			"Bianca Strathern", "1999-07-05", soldSSN, "3120 Foundry Rd Apt 3, Lakehurst, WI 53215", "414-555-0129", "",
		}, sequel{}},
		{9, 3, details{
			"Desmond Achterberg", "1983-12-19", "497-26-8014", desmondsHome, "314-555-0153", "",
		}, sequel{}},
	}
}

func investigated() []storyApplication {
	return []storyApplication{
		{20, 2, details{
			"Calvin Roskelley", "1992-05-21", "601-48-3375", "720 Ocotillo Way Apt 14, Dry Wells, AZ 85713",
			confirmedPhone, "croskelley@example.com",
		}, sequel{
			referral: "The license has no hologram, and he left when I went to copy it.",
			finding:  "The state has issued no such license, and the landlord has never heard of him.",
		}},
		{14, 4, impostor, sequel{
			referral:   "Applied online, and would not come to a branch or take a video call.",
			finding:    "Mrs. Whitcombe, reached at the phone on her file, has applied for nothing.",
			isImpostor: true,
		}},
	}
}

// lookAlikes share a phone as a ring does, and raise nothing: a family, and colleagues who give their switchboard.
func lookAlikes() []storyApplication {
	return []storyApplication{
		{18, 0, details{"Ramon Echeverri", "1971-03-08", "525-63-1947", familyHome, familyPhone, ""}, sequel{}},
		{17, 0, details{"Lucia Echeverri", "1974-09-30", "585-29-7406", familyHome, familyPhone, ""}, sequel{}},
		{7, 2, details{"Mateo Echeverri", "2002-12-11", "648-11-5823", familyHome, familyPhone, ""}, sequel{}},

		{22, 1, details{
			"Ingrid Solvaag", "1984-02-02", "516-38-2291", "63 Larch St, Timberlow, MT 59801", switchboard, "",
		}, sequel{}},
		{12, 1, details{
			"Tobias Nkemelu", "1993-06-16", "517-74-6058", "908 Ridge Rd, Timberlow, MT 59803", switchboard, "",
		}, sequel{}},
		{5, 5, details{
			"Hana Prochazka", "1998-10-24", "518-20-9467", "11 Mill Pond Ln, Elk Crossing, MT 59847", switchboard, "",
		}, sequel{}},
	}
}

// openedAccounts returns the records that the banks later sent of the applications that they accepted.
func openedAccounts(today time.Time) (records []record.Record) {
	const closedDaysAgo = 10
	for i, a := range storyApplications() {
		if a.sequel.record == "" {
			continue
		}
		account := record.Account{
			ID: strconv.Itoa(5_200_300 + 137*i), Type: "checking", Opened: day(today, a.daysAgo), Status: "open",
		}
		if a.sequel.owed != "" {
			account.Status, account.Closed = "closed", day(today, closedDaysAgo)
			account.ClosureReason, account.AmountOwed = "fraud", a.sequel.owed
		}
		source := theWorld().business["banks"][a.bank]
		records = append(records, record.Record{Source: source, ID: a.sequel.record, Identity: a.person(), Account: account})
	}
	return records
}
