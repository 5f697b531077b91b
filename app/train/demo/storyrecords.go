package demo

import (
	"strconv"
	"time"

	"namesake/matching/record"
)

const (
	halloranHome                 = "1420 Alder St, Pinemont, WA 98116"
	okonkwoHome                  = "305 Magnolia Dr, Cedarwick, TN 37211"
	brandvoldHome                = "5216 Lakeview Ter, Birch Falls, MN 55419"
	sokolovaHome                 = "2850 Ocean Ave Apt 6F, Bayhaven, NY 11235"
	tidewrackYard                = "12 Harbor Rd, Port Kelmere, ME 04101"
	ringApartment                = "640 Commerce St Apt 12, Redgate, GA 30318"
	ringHouse                    = "88 Juniper Ct, Redgate, GA 30310"
	ringPhone                    = "404-555-0177"
	ringSpare                    = "770-555-0184"
	ringSSN                      = "259-83-4410"
	switchboard                  = "406-555-0100"
	abernethyHome                = "74 Orchard Hill Rd, Wexcombe, PA 17601"
	deadMansSSN, deadMansLicense = "371-40-2865", "K420-5518-2937"
	childsSSN                    = "768-31-5402"
)

// People on file whom other stories tell of too.
var (
	gloria = details{
		"Gloria Pennifold", "1957-05-13", "291-56-7348", "318 Buckeye Ln, Millbury, OH 44107", "216-555-0183", "",
	}
	walter = details{
		"Walter Ishimaru", "1962-12-01", "522-19-6074", "4470 Aspen Cir, Highmesa, CO 80920", "719-555-0138", "",
	}
	denise = details{
		"Denise Carrowmore", "1970-07-22", "241-88-3519", "905 Longleaf Dr, Tarwick, NC 27610", "919-555-0166", "",
	}
	harold = details{
		"Harold Vanterpool", "1955-02-06", "148-42-9760", "29 Cranberry Rd, Shorewick, NJ 08753", "732-555-0121", "",
	}
	judith = details{
		"Judith Ferncastle", "1959-09-17", "544-67-1283", "1506 Hazel St, Larkhaven, OR 97214",
		"503-555-0157", "jferncastle@example.org",
	}
	eleanor = details{
		impostor.name, impostor.born, impostor.taxID, "52 Dogwood Ter, Ashbourne, VA 23226",
		"804-555-0114", "eleanor.w@example.org",
	}
	paul = details{"Paul Abernethy", "1968-01-25", "183-54-7726", abernethyHome, "717-555-0145", ""}
	ruth = details{"Ruth Abernethy", "1970-06-04", "204-61-3958", abernethyHome, "717-555-0146", ""}
)

// storyRecord is a record that an example's story needs.
type storyRecord struct {
	id      string
	history history
	record.Identity
}

// history counts in months before today, so that no story grows old.
type history struct {
	opened, closed int
	reason, owed   string
}

// Accounts closed for this reason carry the alert of that name.
const deceased = "deceased"

func openFor(months int) history { return history{opened: months} }

// storyRecords lists the examples' records. Each ID begins with whose record it is.
func storyRecords(today time.Time) []storyRecord {
	return []storyRecord{
		{"ROBERT-1", history{50, 14, "fraud", "2840.00"}, details{
			"Robert J Halloran Jr", "1979-03-12", "531-48-2207", halloranHome, "206-555-0142", "",
		}.person()},
		{"ROBERT-2", openFor(96), details{
			"Rob Halloran", "1979-12-03", "531-48-2207", "1420 Alder Street, Pinemont, WA 98116", "", "rjh79@example.com",
		}.person()},
		{"ROBERT-3", history{130, 70, "customer_request", ""}, details{
			"HALORAN, ROBERT", "1979-03-12", "XXX-XX-2207", "", "(206) 555-0142", "rjh79@example.com",
		}.person()},
		{"FATHER-1", openFor(160), details{
			"Robert J Halloran Sr", "1951-10-05", "536-12-9981", halloranHome, "206-555-0111", "",
		}.person()},
		{"SON-1", openFor(20), details{
			"Robert J Halloran III", "2004-06-21", "539-77-1054", halloranHome, "206-555-0195", "",
		}.person()},

		{"MAYA-1", openFor(40), details{
			"Maya A Okonkwo", "2001-07-19", "412-66-9034", okonkwoHome, "615-555-0117", "maya.o@example.com",
		}.person()},
		{"MARA-1", history{44, 9, "overdraft", "615.20"}, details{
			"Mara N Okonkwo", "2001-07-19", "412-66-9035", okonkwoHome, "615-555-0118", "mara.o@example.net",
		}.person()},
		{"MARA-2", openFor(7), details{
			"Mara Okonkwo", "2001-07-19", "412-66-9035", okonkwoHome, "615-555-0118", "",
		}.person()},

		{"KATHERINE-1", history{90, 38, "overdraft", "340.00"}, details{
			"Katherine E Lindqvist", "1990-11-02", "468-21-5573", "91 Summit Ave Apt 2, Northmere, MN 55102",
			"612-555-0168", "",
		}.person()},
		{"KATHERINE-2", openFor(22), details{
			"Kathryn Lindqvist-Brandvold", "1990-11-02", "468-21-5573", brandvoldHome, "", "katie.b@example.com",
		}.person()},
		{"HUSBAND-1", openFor(75), details{
			"Erik Brandvold", "1988-04-16", "473-09-8126", brandvoldHome, "612-555-0172", "",
		}.person()},

		{"MILDRED-1", openFor(165), details{
			"Mildred A Szymanek", "1941-01-28", "287-34-6611", "46 Church St, Millbury, OH 44107", "216-555-0120", "",
		}.person()},

		{"NATALYA-1", openFor(61), details{
			"Natalya Sokolova", "1987-09-23", "093-58-7742", sokolovaHome, "718-555-0133", "",
		}.person()},
		{"NATALYA-2", openFor(18), details{
			"Natasha Sokolova", "1987-09-23", "093-58-7742", "2850 Ocean Avenue #6F, Bayhaven, NY 11235",
			"", "nsokolova@example.net",
		}.person()},

		{"TIDEWRACK-1", openFor(58), details{
			"Tidewrack Marine Supply LLC", "", "84-3920571", tidewrackYard, "207-555-0151", "",
		}.company()},
		{"TIDEWRACK-2", history{70, 26, "returned_checks", "1275.50"}, details{
			"TIDEWRACK MARINE SUPLY", "", "843920571", "12 Harbor Road, Port Kelmere, ME 04101", "", "",
		}.company()},
		{"SISTER-1", openFor(31), details{
			"Tidewrack Boat Charters LLC", "", "87-1146093", tidewrackYard, "207-555-0152", "",
		}.company()},

		{"TRENT-1", openFor(4), details{
			"Trent Maddocks", "1993-08-30", "255-71-3086", ringApartment, ringPhone, "",
		}.person()},
		{"CORWIN-1", history{11, 4, "fraud", "7420.00"}, details{
			"Corwin Ashgrove", "1989-02-11", ringSSN, ringApartment, ringPhone, "c.ashgrove@example.com",
		}.person()},
		{"LENA-1", openFor(8), details{
			"Lena Prewett", "1995-12-04", "252-40-6629", ringHouse, ringPhone, "quickcash@example.net",
		}.person()},
		{"DALE-1", history{13, 7, "fraud", "5160.00"}, details{
			"Dale Rutkowski", "1978-06-17", ringSSN, ringHouse, ringSpare, "",
		}.person()},
		{"SIMONE-1", history{9, 2, "returned_checks", "1890.00"}, details{
			"Simone Tarrant", "1998-03-25", "260-15-7793", ringApartment, ringPhone, "",
		}.person()},
		{"OWEN-1", openFor(3), details{
			"Owen Falkner", "1985-10-09", "257-62-0348", "PO Box 4471, Redgate, GA 30302", ringPhone, "quickcash@example.net",
		}.person()},
		{"JOLENE-1", openFor(2), details{
			"Jolene Marchetti", "1991-04-22", ringSSN, "PO Box 4471, Redgate, GA 30302", ringSpare, "",
		}.person()},

		{"GLORIA-1", openFor(140), gloria.person()},
		{"WALTER-1", openFor(88), walter.person()},
		{"DENISE-1", openFor(63), denise.person()},
		{"HAROLD-1", openFor(171), harold.person()},
		{"JUDITH-1", openFor(115), judith.person()},
		{"ELEANOR-1", openFor(124), eleanor.person()},

		{"ARTHUR-1", history{150, 16, deceased, ""}, details{
			"Arthur Kowalczyn", "1944-03-19", deadMansSSN, "660 Dune Rd, Elmbrook, MI 48104", "734-555-0107", "",
		}.withDocument(deadMansLicense)},
		{"POPPY-1", openFor(26), details{
			"Poppy Lindenmayer", yearsAgo(today, 9) + "-04-11", childsSSN, "8 Wren Ct, Birch Falls, MN 55419", "", "",
		}.person()},
		{"GREGORY-1", history{20, 8, "fraud", "6150.00"}, details{
			"Gregory Stavenhagen", "1981-05-14", "438-57-2916", "2714 Levee St, Bellerive, LA 70117", "504-555-0131", "",
		}.person()},

		{"SAWMILL-1", openFor(110), details{
			"Timberlow Sawmill Inc", "", "81-2746093", "1 Sawmill Rd, Timberlow, MT 59802", switchboard, "",
		}.company()},
		// A clerk who opened their joint account put each one's SSN on the other's line.
		{"PAUL-1", openFor(132), paul.person()},
		{"PAUL-2", openFor(79), paul.person()},
		{"PAUL-3", openFor(30), paul.withTaxID(ruth.taxID).person()},
		{"RUTH-1", openFor(118), ruth.person()},
		{"RUTH-2", openFor(30), ruth.withTaxID(paul.taxID).person()},
		{"YVONNE-1", openFor(47), details{
			"Yvonne Delacorte", "1990-08-27", "552-73-4180", "341 Fig St, San Telmo, CA 95816", "916-555-0178", "",
		}.person()},
	}
}

// yearsAgo is for a birth date that must stay a child's.
func yearsAgo(today time.Time, years int) string { return strconv.Itoa(today.Year() - years) }

// ExampleRecords returns the records that the examples' stories tell of, as they stand on a day.
func ExampleRecords(today time.Time) []record.Record {
	const month, banksUsed = 30, 9
	var records []record.Record
	for i, story := range storyRecords(today) {
		account := record.Account{
			ID: strconv.Itoa(4_100_200 + 137*i), Type: "checking",
			Opened: day(today, story.history.opened*month), Status: "open",
		}
		if h := story.history; h.reason != "" {
			account.Status, account.Closed = "closed", day(today, h.closed*month)
			account.ClosureReason, account.AmountOwed = h.reason, h.owed
		}
		source := theWorld().business["banks"][i%banksUsed]
		r := record.Record{Source: source, ID: story.id, Identity: story.Identity, Account: account}
		if story.history.reason == deceased {
			r.Alert = deceased
		}
		records = append(records, r)
	}
	return records
}
