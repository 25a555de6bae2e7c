"""Names for a campaign's recruits. None is meant for anyone who was at the siege."""

ANARCHISTS = (
    *("Ozols", "Berzin", "Volkov", "Liepa", "Gurevich", "Krumin", "Zaitsev", "Dzenis", "Minsky", "Eglit", "Tarasov"),
    *("Jansons", "Rudzit", "Fomin", "Upit", "Lazarev", "Celmin", "Shapiro", "Vitol", "Nikitin", "Avots", "Belkin"),
    *("Dombrov", "Ezers", "Feldman", "Grinberg", "Ilyin", "Kalnin", "Lapsa", "Markov", "Nemirov", "Orlov", "Priede"),
    *("Rabkin", "Strazds", "Titov", "Ulanov", "Vanags", "Yudin", "Zarin", "Apinis", "Balodis", "Chernin", "Dukurs"),
    *("Egorov", "Frolov", "Gailis", "Irbe", "Kirsanov", "Lacis", "Melnik", "Niedra", "Osipov", "Putnin", "Rubens"),
    *("Skuja", "Tomsons", "Vilks", "Zemit", "Asher"),
)
POLICE = (
    *("Albright", "Budd", "Cobb", "Dawes", "Eames", "Fuller", "Gedge", "Huggett", "Ives", "Jarvis", "Kemp", "Lovell"),
    *("Mudge", "Nokes", "Oddy", "Pocock", "Rudd", "Sparrow", "Tibbs", "Underhill", "Vine", "Wickens", "Yeo", "Akers"),
    *("Bunce", "Chivers", "Dimond", "Elphick", "Fenn", "Gammon", "Hoskin", "Isted", "Jupp", "Kettle", "Larkin"),
    *("Mercer", "Nye", "Orchard", "Plumb", "Rolfe", "Stebbing", "Thurlow", "Uden", "Voysey", "Wakeling", "Ansell"),
    *("Brill", "Coote", "Dunnage", "Evenden", "Frost", "Gower", "Hatch", "Inskip", "Joyner", "Knapp", "Ludlow"),
    *("Maskell", "Noble", "Peachey"),
)
SOLDIERS = (
    *("Aird", "Baird", "Cargill", "Dalgleish", "Erskine", "Forsyth", "Geddes", "Haldane", "Imrie", "Jardine", "Kerr"),
    *("Laidlaw", "Munro", "Nairn", "Ogilvie", "Pringle", "Rennie", "Strachan", "Tulloch", "Urquhart", "Veitch"),
    *("Wishart", "Yule", "Angus", "Buchan", "Crichton", "Drummond", "Elder", "Fyfe", "Gilchrist", "Hendry", "Inglis"),
    *("Jamieson", "Kinnear", "Lennox", "Moffat", "Niven", "Orr", "Petrie", "Rankin", "Sinclair", "Tait", "Ure"),
    *("Wardlaw", "Affleck", "Brodie", "Cowan", "Dewar", "Ewing", "Findlay", "Guthrie", "Hogg", "Irvine", "Keir"),
    *("Lamont", "Mackie", "Nisbet", "Paton", "Ritchie", "Swinton"),
)
