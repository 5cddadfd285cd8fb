package verify_test

import (
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/verify"
)

func BenchmarkReadSolutions(b *testing.B) {
	for name, one := range map[string]string{
		"list":     "1 5 8 6 3 7 2 4\n",
		"CSV":      "1,5,8,6,3,7,2,4\n",
		"labelled": "Solution 7: [1, 5, 8, 6, 3, 7, 2, 4]\n",
		"grid":     "Solution 7\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n\n",
	} {
		text := strings.Repeat(one, 50_000)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				for _, err := range verify.NewReader(strings.NewReader(text), "f").All() {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
