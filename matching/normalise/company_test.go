package normalise

import (
	"testing"

	"namesake/matching/record"
)

func TestCompanies(t *testing.T) {
	checkSpellings(t, map[string][]string{
		"Ktr Freight (LLC)": {
			"K-T-R Freight, L.L.C.", "KTR FREIGHT LLC", "K T R Freight Limited Liability Company", "LLC \"KTR Freight\"",
		},
		"Ktr (LLC)":                         {"K.T.R. L.L.C.", "K T R, L L C"},
		"73058 (INC)":                       {"73058 Inc", "73058, Incorporated"},
		"Holt Brothers International (LTD)": {"The Holt Bros. Int'l Co., Ltd.", "Holt Brothers International Limited"},
		"Holt Wray (CO)":                    {"Holt & Wray Co", "Holt and Wray and Company"},
		"Abt Freight":                       {"AB&T Freight", "A B & T Freight"},
		"Granos Del Sur (SA)":               {"Granos del Sur, S.A. de C.V.", "GRANOS DEL SUR SA"},
		"Fern Spa (LLC)":                    {"Fern Spa LLC"},
		"Rdi (SA)":                          {"R D I S.A.", "R.D.I. SA"},
		"Je (SRL)":                          {"J & E S. de R.L. de C.V."},
		"Holt Usa":                          {"Holt U.S.A.", "Holt U S A"},
		"Limited":                           {"The Limited"},
		"Holt (INC) Fern Cafe":              {"Holt Inc d/b/a Fern Café"},
		"Holt (CORP)": {
			"HOLT CORP /DE/", "HOLT CORP/NEW/DE/", `HOLT CORP \DE\`, "Holt Corp (Delaware)", "Holt (New York) Corp",
			"HOLT CORP/", "HOLT CORP /CN/", "Holt Corp, a Delaware corporation", "HOLT CORP NEW", "Holt Corp., The",
			"Holt Corporat", "Holt Corporatoin", "HOLT CORP /PA/",
		},
		"Holt (LTD)":                   {"HOLTLTD"},
		"Holt (LP)":                    {"Holt Ltd Partnership", "HOLT L P"},
		"Holt Uk (LTD)":                {"Holt (UK) Ltd"},
		"Holt Of Pa (INC)":             {"Holt of PA, Inc."},
		"Saint Ebba Bank":              {"St. Ebba Bk"},
		"Mount Holt":                   {"Mt Holt"},
		"Jr Holt":                      {"J.R. Holt"},
		"Holt Wray":                    {"Holt/Wray"},
		"Holt Zinc":                    {"Holt Zinc"},
		"First National Bank (NA)":     {"1st Natl Bk, N.A.", "First National Bank Natl Assn"},
		"Holt Federal Credit Union":    {"Holt FCU", "HOLT FED CR UN", "Holt F.C.U.", "Holt Federal C U"},
		"Three Rivers Township School": {"3 Rivers Twp Sch"},
		"21st Century Manufacturers":   {"Twenty-First Century Mfrs"},
		"Iowa Pork Growers Association Ipga": {
			"Iowa Pork Growers Assn (IPGA)", "IPGA (Iowa Pork Growers Association)",
			"Iowa Pork Growers Assn (I.P.G.A.)",
		},
		"": {"N/A", "none", " "},
	}, func(written string) (read []string) {
		for _, company := range Of(&record.Identity{Companies: []string{written}}).Companies {
			read = append(read, company.String())
		}
		return read
	})
}
