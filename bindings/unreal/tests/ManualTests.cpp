// Runs the door example, and the code of docs/unreal.md.

#include "Level.h"

#include "Components/StaticMeshComponent.h"
#include "PresenceDoor.h"

#include "block1.inl"
#include "block2.inl"
#include "block3.inl"

TEST(TheDoorOpensForTheFirstInAndShutsAfterTheLastOut)
{
	FLevel Level;
	APresenceDoor* Door = NewObject<APresenceDoor>(Level.World);
	Door->DoubleFinishSpawning();
	const auto HeightAfterAWhile = [&]
	{
		for (int32 Frame = 0; Frame < 20; ++Frame)
		{
			Level.Tick();
		}
		return Door->Panel->GetComponentLocation().Z;
	};
	UHuman* Ann = Level.AddHuman(TEXT("Ann"), 400);
	check(HeightAfterAWhile() == 0);
	Move(Ann, 200);
	UHuman* Bob = Level.AddHuman(TEXT("Bob"), -200);
	check(HeightAfterAWhile() == Door->OpenHeight);
	Move(Ann, 400);
	check(HeightAfterAWhile() == Door->OpenHeight);
	Bob->GetOwner()->Destroy();
	check(HeightAfterAWhile() == 0);
}

TEST(TheManualsPawnEntersItsVault)
{
	FLevel Level;
	USensor* Vault = Level.AddSensor(TEXT("Vault"));
	MakeVault(*Vault);
	Level.AddHuman(TEXT("Ann"), 0);
	AActor* Pawn = NewObject<AActor>(Level.World);
	Pawn->SetRootComponent(Pawn->CreateDefaultSubobject<USceneComponent>(TEXT("Root")));
	AddHuman(*Pawn);
	Pawn->DoubleFinishSpawning();
	Level.Tick();
	Level.Sensors->Expect("+Vault:Human");
}

TEST(TheManualsQueryFindsTheNearestComponent)
{
	FLevel Level;
	Level.AddHuman(TEXT("Ann"), 0);
	UHuman* Bob = Level.AddHuman(TEXT("Bob"), 300);
	Level.Tick();
	check(FindNearest(*Level.World, FVector(200, 0, 0)) == Bob && !FindNearest(*Level.World, FVector(9000, 0, 0)));
}

TEST(TheManualsTrapDestroysWhoeverEntersIt)
{
	FLevel Level;
	const TWeakObjectPtr<UHuman> Ann = Level.AddHuman(TEXT("Ann"), 0);
	const TWeakObjectPtr<UHuman> Bob = Level.AddHuman(TEXT("Bob"), 250);
	check(AddTrap(*Level.Subsystem, Level.World, 7, FVector(300, 0, 0)));
	Level.Tick();
	check(Ann.Get() && !Bob.Get());
}

TEST(AGameSystemCountsTheComponentsHumans)
{
	FLevel Level;
	Level.AddHuman(TEXT("Ann"), 150);
	Level.AddHuman(TEXT("Bob"), 250);
	check(presence::DeviceSystem(Level.Raw()).set(presence::Devices().position(0, 0, 0).setting(200)).ok());
	Level.Tick();
	double Quantity = 0;
	check(presence_devices_read(Level.Raw(), 0, PRESENCE_LOGIC_QUANTITY, &Quantity) == PRESENCE_OK && Quantity == 1);
}

TEST(ThePartsThatASensorIsGivenMoveWithIt)
{
	FLevel Level;
	USensor* Porch = Level.AddSensor(TEXT("Porch"));
	Level.AddHuman(TEXT("Ann"), 3000);
	Level.Tick();
	PresenceShape Part = {};
	Part.struct_size = sizeof(Part);
	Part.position[0] = 2000;
	Part.radius = 10;
	check(presence_set_parts(Level.Raw(), Porch->GetLibraryId(), &Part, 1) == PRESENCE_OK);
	Move(Porch, 1000);
	Level.Tick();
	Level.Sensors->Expect("+Porch:Ann");
}
