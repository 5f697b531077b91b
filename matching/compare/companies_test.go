package compare_test

import (
	"testing"

	"namesake/matching/compare"
	"namesake/matching/names"
)

func checkCompanyLevels(t *testing.T, columnA, columnB string, pairs map[compare.Level][][2]string) {
	t.Helper()
	comparer := compare.Comparer{Names: names.Builtin(), Census: compare.NewCensus(1000)}
	for want, list := range pairs {
		for _, p := range list {
			a, b := read(columnA+"="+p[0]), read(columnB+"="+p[1])
			there, back := comparer.Identities(a, b)[compare.Company].Level, comparer.Identities(b, a)[compare.Company].Level
			if there != want || back != want {
				t.Errorf("%q and %q are %s, and %s the other way; want %s", p[0], p[1], there, back, want)
			}
		}
	}
}

func TestOneCompanyWrittenTwoWays(t *testing.T) {
	checkCompanyLevels(t, "company", "company", map[compare.Level][][2]string{
		compare.Same: {
			{"CONAVRA FOODS INC /DE/", "Conavra Foods"},
			{"Illinois Pork Producers Association (IPPA)", "IPPA"},
			{"Illinois Pork Producers Association (IPPA)", "Illinois Pork Producers Assn"},
			{"Harlanby Fund II", "Harlanby Fund 2 L P"},
			{"HARLANBY FUND I L P", "Harlanby Fund I, LP"},
			{"Harlanby of TX", "Harlanby of Texas"},
			{"N Harlanby Elem Sch Dist", "North Harlanby Elementary School District"},
			{"HARLANBYCORP", "Harlanby Corp"},
			{"BARDWELL C R INC", "C. R. Bardwell"},
			{"MCDOVAL S", "McDoval's"},
		},
		compare.OneTypo: {
			{"Al's Towing", "Al Towing"},
			{"Harlanby Orthop Assoc", "Harlanby Orthopedic Association"},
			{"Harlanby Regional Wat", "Harlanby Regional Waterworks"}, {"Harlanby Rfg", "Harlanby Roofing"},
			{"US Harlanby", "United States Harlanby"},
			{"Bank of Harlanby", "Bank Harlanby"},
			{"Harlanby Biotech", "Harlanby Bio Tech"},
		},
	})
}

func TestAffiliatesAreNotOneName(t *testing.T) {
	checkCompanyLevels(t, "company", "company", map[compare.Level][][2]string{
		compare.PartOfName: {
			{"Harlanby Motor Credit Co", "Harlanby Motor Co"},
			{"Harlanby Motors", "Harlanby Motor Sales"},
			{"Harlanby Fund", "Harlanby Fund I"},
			{"Harlanby (UK) Ltd", "Harlanby Ltd"},
		},
		compare.Similar: {
			{"Harlanby Fund II", "Harlanby Fund III"},
			{"Harlanby Fund VII", "Harlanby Fund VIII"},
			{"Harlanby Series A", "Harlanby Series B"},
			{"Local 281", "Local 218"},
			{"East Harlanby Dental", "West Harlanby Dental"},
			{"Harlanby Northeast", "Harlanby Northwest"},
			{"Harlanby Imports", "Harlanby Exports"},
			{"Harlanby Bank", "Harlanby Bankcard"},
			{"Harlanby CA LLC", "Harlanby NV LLC"},
			{"FIRST BANCORP /NC/", "FIRST BANCORP /ME/"},
			{"Harlanby Properties Inc", "Harlanby Properties Ltd Partnership"},
			{"Conavra Brands", "Conavra Foods"},
			{"IPPA", "Illinois Pork Producers Association"},
		},
		compare.Different: {
			{"National Brands", "National Foods"},
			{"Iowa Pork Producers Association (IPPA)", "Idaho Potato Packers Alliance (IPPA)"},
		},
	})
}

func TestNameOfUnknownKindAgainstACompany(t *testing.T) {
	checkCompanyLevels(t, "name", "company", map[compare.Level][][2]string{
		compare.Same: {
			{"David Richard Gallery", "David Richard Gallery"},
			{"David Richard Gallery", "David Richard Gallery LLC"},
			{"Conavra", "Conavra Inc"},
		},
		compare.PartOfName: {{"Norvath Grummel", "Norvath Grummel Corp"}, {"Ann Church", "Ann Church LLC"}},
		compare.PersonAndCompany: {
			{"Ann Lee", "Ann Lee Catering"},
			{"Ann Lee; dob=1970-03-04", "Ann Lee LLC"},
			{"Ann Lee; tax_id=536-90-4399", "Ann Lee LLC"},
			{"Norvath Grummel", "Norvath Trucking"},
		},
	})
}

func TestTwoNamesOfUnknownKind(t *testing.T) {
	checkCompanyLevels(t, "name", "name", map[compare.Level][][2]string{
		compare.Same:    {{"Harlanby Fund II", "Harlanby Fund 2"}},
		compare.Similar: {{"Teamsters Local 281", "Teamsters Local 218"}},
		compare.Unknown: {{"Ann Church", "Ann Church"}, {"Norvath Church", "Norvat Church"}},
	})
}
