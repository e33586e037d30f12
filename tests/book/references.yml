# An entry as a reference manager saves it, what a citation shows, and the reference with its address.
- bib: |
    @article{k,
    	title = {On {Erdős}'s theorem \& {DNA}: 50\% of $L^2$},
    	volume = {12}, number = {3}, pages = {1--20},
    	doi = {10.1000/a_b<1>},
    	abstract = {We show that 5% of
    % them are {odd}},
    	journal = {Annales de l'École},
    	author = {Gödel, Kurt and de la Vallée Poussin, Charles},
    	month = jan,
    	year = {1931},
    	file = {Full Text:C\:\\Users\\me\\a.pdf:application/pdf},
    }
  label: Gödel and de la Vallée Poussin 1931
  text: >-
    Kurt Gödel and Charles de la Vallée Poussin, On Erdős's theorem & DNA: 50% of $L^2$,
    *Annales de l'École* 12(3), pp. 1–20, 1931
  url: https://doi.org/10.1000/a_b%3C1%3E
- bib: |
    @Book {k,
        AUTHOR = {Erd\H{o}s, P\'{a}l and {\L}o\'{s}, Jerzy and M{\o}ller, {\AA}se and Gau{\ss}, C.~F.},
         TITLE = {Na\"{\i}ve ``sets''---a {\v C}ech view},
       EDITION = {Second},
     PUBLISHER = {Fran\c{c}ois \& Sons},
          YEAR = {1950},
         PAGES = {xii+300},
      MRNUMBER = {1},
    }
  label: Erdős et al. 1950
  text: >-
    Pál Erdős, Jerzy Łoś, Åse Møller and C. F. Gauß, *Naïve “sets”—a Čech view*, second edition,
    François & Sons, 1950
- bib: |
    % Encoding: UTF-8
    @String{press = "Example Press"}
    @Preamble{"\newcommand{\noop}[1]{}"}
    @InProceedings{k,
      author = "Ann B{\"o}se and others",
    % title = "An old title",
      title = "A " # "joined title",
      crossref = {volume}, pages = 7
    }
    @Proceedings{volume, title = {Papers}, publisher = press # { Ltd}, year = 2000}
    @Comment{jabref-meta: databaseType:bibtex;}
  label: Böse et al. 2000
  text: Ann Böse et al., A joined title, in *Papers*, Example Press Ltd, p. 7, 2000
- bib: |
    @online{k, author = {{The Example Community}}, title = {{A Page}}, date = {2020-05-17},
      url = {https://example.org/a\_b?x=1&y=%20}}
  label: The Example Community 2020
  text: The Example Community, A Page, 2020
  url: https://example.org/a_b?x=1&y=%20
- bib: '@misc{k, title={Notes}, author={Lee, Jr., A.}, eprint={1234.5678}, archivePrefix={arXiv}, year={2012}}'
  label: Lee 2012
  text: A. Lee Jr., Notes, arXiv:1234.5678, 2012
  url: https://arxiv.org/abs/1234.5678
- bib: '@phdthesis{k, author={A. Roe}, title={The \TeX{} \emph{way}}, school={A College}, year=1990, year=1991}'
  label: Roe 1990
  text: A. Roe, *The TeX way*, PhD thesis, A College, 1990
- bib: '@book{k, editor={Roe, A. and Doe, B.}, title={Essays}, howpublished={\url{https://example.org/~a}}}'
  label: Roe and Doe
  text: A. Roe and B. Doe (editors), *Essays*
  url: https://example.org/~a
- bib: '@book{j, author={Roe, A.}, title={Alpha}, year=1990} @book{k, author={Roe, A.}, title={Beta}, year=1990}'
  label: Roe 1990b
  text: A. Roe, *Beta*, 1990
