import pytest

from closeread.text.language import language_warning

ENGLISH = "The server failed after the update was installed, and the team rolled it back. "
GERMAN = "Der Server ist nach dem Update ausgefallen und wurde am Montag neu gestartet. "


@pytest.mark.parametrize(
    "text",
    [
        ENGLISH,
        "",
        "12:00 42 %",
        "09:14 ERROR db-2 conn reset\n09:15 WARN retry 3/5 /de/la/en\n09:16 INFO failover ok",
        "Pt c/o CP x2d. Hx MI, DES to LAD. ASA 81 mg po od, 5 µg im. Na 138, Ca ok. d/c home",
        "Flights: Los Angeles, Las Vegas, El Paso, Des Moines, La Paz, Rio de Janeiro.",
        "Zoë’s naïve café reopened; José and François left for São Paulo.",
        "Charles de Gaulle met Ursula von der Leyen en route to the de facto capital.",
        "Deploy done. Region de failed, en ok, es ok.",
        ENGLISH * 40 + GERMAN,
    ],
    ids=range(10),
)
def test_english_passes(text):
    assert language_warning(text) is None


@pytest.mark.parametrize(
    "text",
    [
        GERMAN,
        GERMAN.upper(),
        "El servidor se cayó después de la actualización y el equipo lo reinició.",
        "Le serveur est tombé en panne après la mise à jour.",
        "Il server si è bloccato dopo un aggiornamento del sistema.",
        "O servidor caiu depois da atualização e foi reiniciado na segunda-feira.",
        "De server viel uit na de update en werd op maandag opnieuw gestart.",
        "Serwer przestał działać po aktualizacji i został ponownie uruchomiony.",
        "Sunucu güncellemeden sonra çöktü ve pazartesi günü yeniden başlatıldı.",
        "Palvelin kaatui päivityksen jälkeen ja se käynnistettiin uudelleen.",
        "Server mati setelah pembaruan dan dinyalakan kembali pada hari Senin.",
        "Máy chủ đã ngừng hoạt động sau khi cập nhật.",
        "Сервер упал после обновления.",
        "服务器在更新后崩溃了。",
        "تعطل الخادم بعد التحديث",
    ],
    ids=range(15),
)
def test_other_languages_are_noticed(text):
    assert language_warning(text).startswith("The text does not look like English")


def test_a_foreign_half_at_the_end_is_noticed():
    assert language_warning(ENGLISH * 500 + GERMAN * 500).startswith("Part of the text")
