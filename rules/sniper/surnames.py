"""Names for a campaign's recruits."""

RED = (
    *("Abbot", "Dunne", "Farrow", "Hale", "Jessop", "Pike", "Quill", "Rourke", "Thorne", "Wick", "Yates", "Ashby"),
    *("Bevan", "Colley", "Drury", "Ellery", "Finch", "Garrod", "Hobday", "Innes", "Judd", "Keel", "Lomax", "Maddox"),
    *("Nuttall", "Oakes", "Pruitt", "Rudge", "Sayer", "Tolley", "Upton", "Varley", "Whitlock", "Acland", "Birtle"),
    *("Cragg", "Dowling", "Emmett", "Frith", "Gosling", "Heald", "Ibbotson", "Jolliffe", "Kemble", "Lathom", "Mabey"),
    *("Noakes", "Orrell", "Penhale", "Rimmer", "Stroud", "Tranter", "Unwin", "Vosper", "Wray", "Youle", "Amory"),
    *("Blythe", "Catlow", "Dimmock"),
)
BLUE = (
    *("Brandt", "Eriksen", "Kovac", "Lund", "Novak", "Ullman", "Voss", "Adler", "Cerny", "Dorn", "Falk", "Gruber"),
    *("Hajek", "Imhof", "Jelinek", "Maurer", "Oster", "Pohl", "Rehn", "Sattler", "Thiel", "Wendt", "Zeller", "Arndt"),
    *("Benes", "Claasen", "Dvorak", "Ebner", "Fiala", "Gerlach", "Holub", "Isler", "Janda", "Kessel", "Lenz", "Marek"),
    *("Nagel", "Oberle", "Prohaska", "Riedl", "Sykora", "Tauber", "Urban", "Vesely", "Wirth", "Zeman", "Auer"),
    *("Bartos", "Capek", "Dressler", "Eckert", "Frisch", "Glaser", "Hruby", "Ihle", "Jansky", "Kolar", "Lorenz"),
    *("Moser", "Nemec"),
)
