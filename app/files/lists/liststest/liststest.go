// Package liststest holds an invented list in OFAC's layout.
package liststest

import (
	"strings"
	"testing/fstest"
)

// OFAC returns a fresh copy of the list: two people, an organization and a vessel. The remarks of
// the second person are cut at 1,000 characters, in the middle of a passport number.
func OFAC() fstest.MapFS {
	const unused = ",-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,"
	const start, cut = "DOB 1958 to 1960; Linked To: ", "; Passport K58"
	long := start + strings.Repeat("X", 1000-len(start)-len(cut)) + cut
	return fstest.MapFS{
		"sdn.csv": file(
			`101,"AL-DARVOSHI, Muhammad Salim","individual","SDGT] [IRAQ2"`+unused+
				`"DOB 14 Mar 1961; alt. DOB circa 1965; Passport RL 0451877 (Lebanon) issued 02 Jan 2011; a.k.a. 'ABU ZUHAYR'."`,
			`102,"MARROWGATE SHIPPING CO., LTD.",-0- ,"DPRK"`+unused+`-0- `,
			`103,"SEA THISTLE","vessel","DPRK"`+unused+`"Vessel Registration Identification IMO 5550001."`,
			`104,"BRENKOVAR, Stanimir","individual","BALKANS"`+unused+`"`+long+`"`),
		"alt.csv": file(`101,1,"aka","QANTARI, Yusuf",-0- `, `104,2,"fka","TELVANOV, Stanimir",-0- `),
		"add.csv": file(
			`101,1,-0- ,"Tripoli","Lebanon",-0- `,
			`102,2,-0- ,-0- ,-0- ,-0- `,
			`104,3,"9 Quay St","Split","Croatia",-0- `,
		),
		"sdn_comments.csv": file(`104,"372046 (Croatia)."`),
	}
}

func file(lines ...string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(strings.Join(lines, "\r\n") + "\r\n\x1a")}
}
